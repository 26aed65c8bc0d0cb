export { getAvailability } from './get-availability';
export { exportPartnerReport, getPartnerReport } from './partner-report';
