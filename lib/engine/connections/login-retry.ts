import { setTimeout } from 'node:timers/promises';
import { TransportError } from '@/lib/model/transport-error';
import type { LoginGate, WaitOptions } from './login-gate';
import { noticedMs, type ServerSessions } from './server-sessions';

export type Login = { gate: LoginGate; sessions: ServerSessions; account: string };

/** The waits before each new try at a server that says it is full, while we have no session there to wait for. */
const pausesMs = [100, 200, 400, 800, 1600, 3200];
/** A server that has not said so gets one more try, when it has had time to notice that our session has closed. */
const unclearPausesMs = [noticedMs];

/** While our own session stays open, a refused login is repeated no sooner than this. */
const loginRetryMs = 3_600_000;

const badSecret = /incorrect|invalid|wrong|fail|denied \(|password|locked|expired|cannot log in|not logged in/i;

/** Logs in. If the refusal may be for our other sessions, closes the idle ones or waits for a busy one, and tries again. */
export async function logInWhenRoom<T>(
  login: Login,
  options: WaitOptions,
  patienceMs: number,
  attempt: () => Promise<T>,
): Promise<T> {
  const { gate, sessions, account } = login;
  const deadline = performance.now() + patienceMs;
  let hasWaited = false;
  for (let pauses = 0; ; ) {
    const begunAt = performance.now();
    try {
      return await gate.run(options, attempt);
    } catch (error) {
      const remedy = await makeRoomAfter(error, login, begunAt);
      const wait = remedy === 'next-close' ? remedy : remedy[pauses++];
      if (wait === undefined || options.signal.aborted || performance.now() > deadline) {
        // The place that this one was woken for is still free.
        if (hasWaited) sessions.wakeNext(account);
        throw error;
      }
      if (wait !== 'next-close') await setTimeout(wait, null, { signal: options.signal });
      else {
        hasWaited = true;
        pauses = 0;
        const mayLock = (error as TransportError).cause.code === 'login';
        const timeoutMs = mayLock ? Math.min(patienceMs, loginRetryMs) : options.timeoutMs;
        await sessions.nextClose(account, { signal: options.signal, timeoutMs });
      }
    }
  }
}

/** Answers with what to wait for before each further try: a session of ours, or these times. */
async function makeRoomAfter(error: unknown, login: Login, begunAt: number): Promise<'next-close' | number[]> {
  if (!(error instanceof TransportError)) return [];
  const { gate, sessions, account } = login;
  const { code, reason, detail = '' } = error.cause;
  if (reason === 'too-many-logins') {
    sessions.makeRoom();
    return sessions.hasOpen() ? 'next-close' : pausesMs;
  }

  // A server's admin can word its limit freely, and some servers just hang up.
  const isUnexplained = code === 'connection-lost' || (code === 'connection-refused' && /^\d{3}\b/.test(detail));
  if (code !== 'login' && !isUnexplained) return [];
  // A login that is under way may have taken the place.
  if (!badSecret.test(detail)) await gate.settled();
  // Accounts lock, so a refused login is in doubt only if the same secrets have just let us in.
  if (sessions.hasOpen(account)) sessions.makeRoom();
  else if (!sessions.hasJustClosed(begunAt, account)) return [];
  if (code === 'login' && badSecret.test(detail)) return [];
  return sessions.hasOpen(account) ? 'next-close' : unclearPausesMs;
}
