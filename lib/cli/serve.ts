import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import { unreleasedRestore } from '@/db/backup/restore';
import type { ApiServices } from '@/lib/api/exchange';
import { nextPages } from '@/lib/api/next-pages';
import type { PageThread } from '@/lib/api/page-thread/thread';
import { pendingSetupCode } from '@/lib/auth/setup-code';
import { As2Inbound } from '@/lib/engine/as2/inbound';
import { startEngine } from '@/lib/engine/engine';
import { startBackground } from '@/lib/operations/background';
import { createOperations } from '@/lib/operations/call';
import { version } from '@/package.json';
import { startListeners } from './listeners';
import { captureConsole, createLog, type Log, logFault } from './log';
import { mirrorApplicationLog } from './log-mirror';
import { openData } from './open-data';
import type { ServeFlags } from './options';
import { publicUrlOf } from './public-url';
import { handleUncaughtErrors } from './uncaught-errors';

const graceMs = 20_000;
/** For the last records, after the grace period. Supervisors commonly kill at 30 s. */
const finalWritesMs = 5000;

/** Later signals change nothing: under npm, one Ctrl+C arrives twice. */
function whenSignalled(): Promise<string> {
  return new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
}

/** An unreachable database can block any step of a stop. Exiting then is like a crash, which loses nothing. */
async function exitIfStopHangs(signalled: Promise<string>, log: Log): Promise<void> {
  await signalled;
  await delay(graceMs + finalWritesMs);
  log.warn({ code: 'stop-cut-short' }, 'Stopping without the last records. The next start recovers from that.');
  process.exit(0);
}

export async function serve(flags: ServeFlags, pageThread: PageThread): Promise<void> {
  const { dataDir, databaseUrl, instance, trustProxy } = flags;
  const log = createLog(instance);
  const onFault = (error: unknown): void => logFault(log, 'error', error);
  handleUncaughtErrors(log);
  if (!pageThread.options.isDevelopment) captureConsole(log);

  const store = await openData({ dataDir, databaseUrl, instance });
  const flushLogMirror = await mirrorApplicationLog(store, log);
  const publicUrl = (callerOrigin?: string): string => publicUrlOf(flags, listeners, callerOrigin);
  const call = createOperations({ store, version, publicUrl }, onFault);
  const as2 = new As2Inbound({ store, onFault });
  const services: ApiServices = {
    store,
    call,
    version,
    as2,
    takesFoldedHeaders: flags.foldedHeaders,
    trustProxy,
    onFault,
    isStalled: () => false,
  };
  const pages = nextPages(services, pageThread);
  // Before the engine, so that a start that fails has begun no transfer.
  const listeners = await startListeners(services, pages, flags, log);
  const { main: url, partner } = listeners;
  const signalled = whenSignalled();
  void exitIfStopHangs(signalled, log);
  const background = await startBackground({ store, onFault });
  const engine = await startEngine({ store, version, publicUrl, onFault });
  services.isStalled = () => engine.isStalled();

  const setupCode = await pendingSetupCode(store);
  if (partner)
    log.info({ code: 'partner-listening', url: partner.origin }, `Listening for partners on ${partner.origin}`);
  log.info({ code: 'listening', url: url.origin }, `Breakwater is listening on ${url.origin}`);
  if (await unreleasedRestore(store.read)) {
    const advice = 'No file moves until an admin releases it, in the console or with "breakwater release".';
    log.warn({ code: 'restore-not-released' }, `This is a restored copy. ${advice}`);
  }
  if (setupCode) {
    const link = `${url.origin}/setup?code=${setupCode}`;
    log.info({ code: 'setup-link', url: link }, `Create the first admin with this one-time link: ${link}`);
  }
  nextTurn().then(listeners.loadPages).catch(onFault);

  log.info({ code: 'stopping' }, `Stopping on ${await signalled}. Transfers have up to ${graceMs / 1000} s to finish.`);
  const engineStopped = engine.stop(graceMs);
  await listeners.stop(graceMs, engineStopped);
  await Promise.all([background.stop(), as2.stop()]);
  await flushLogMirror();
  await store.close();
  // Next keeps timers and watchers of its own.
  process.exit(0);
}
