export { holdPorts, liftHolds } from '../ports/hold-port';
export { listAttention } from '../ports/list-attention';
export { listPartners } from '../ports/list-partners';
export { listDeadlines } from './list-deadlines';
