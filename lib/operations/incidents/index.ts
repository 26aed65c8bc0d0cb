export { acknowledgeIncident } from './acknowledge-incident';
export { exportIncidents, getIncident, listIncidents } from './list-incidents';
export { getPartnerMessage } from './partner-message';
