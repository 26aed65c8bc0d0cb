export { acknowledgeIncident } from './acknowledge-incident';
export { getIncident, listIncidents } from './list-incidents';
