import { type Log, logFault } from './log';

/** An uncaught error could leave a dead cycle holding its port, so it ends the process. A restart loses nothing. */
export function handleUncaughtErrors(log: Log): void {
  function onUncaught(error: unknown): void {
    logFault(log, 'fatal', error);
    process.exit(1);
  }
  process.on('uncaughtException', onUncaught).on('unhandledRejection', onUncaught);
}
