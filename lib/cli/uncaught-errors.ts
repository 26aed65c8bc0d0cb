import { isPageFault } from '@/lib/api/next-pages';
import { type Log, logFault } from './log';

/** An error outside the pages could leave a dead cycle holding its port, so it ends the process. A restart loses nothing. */
export function handleUncaughtErrors(log: Log): void {
  function onUncaught(error: unknown): void {
    const isFatal = !isPageFault(error);
    logFault(log, isFatal ? 'fatal' : 'error', error);
    if (isFatal) process.exit(1);
  }
  process.on('uncaughtException', onUncaught).on('unhandledRejection', onUncaught);
}
