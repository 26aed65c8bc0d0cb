export { exportApplicationLog, listApplicationLog } from './application-log';
export { exportAuditLog, listAuditLog } from './audit-log';
export { getHistory, getKeyMetrics } from './dashboard';
export { listBackoffPeriods, listCycles } from './timeline';
export { exportTransactionLog, listTransactionLog } from './transaction-log';
