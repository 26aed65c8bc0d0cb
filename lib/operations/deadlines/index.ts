export { listDeadlines } from './list-deadlines';
