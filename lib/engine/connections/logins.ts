import { definitionOf, type Endpoint } from '@/lib/model/port-types';
import type { ConnectOptions, Session } from '@/lib/transports/transport';
import { LoginGate, type WaitOptions } from './login-gate';
import { type Login, logInWhenRoom } from './login-retry';
import { type Seat, ServerSessions } from './server-sessions';

/** By address. A server counts all of this process's connections together. */
const servers = new Map<string, Omit<Login, 'account'>>();

/** A session that counts against its server's limits until it is closed through this. */
export type HeldSession<Kind extends Session> = {
  session: Kind;
  close(): void;
  /** False if it may not stay open while idle. An idle one may be closed at any time to make room. */
  setIdle(isIdle: boolean): boolean;
};

/** Opens a session, and waits for room if our own sessions have used up the server's limit. */
export async function openSession<Kind extends Session>(
  endpoint: Endpoint,
  options: WaitOptions,
  open: (makeRoom?: ConnectOptions['makeRoom']) => Promise<Kind>,
): Promise<HeldSession<Kind>> {
  const login = loginOf(endpoint);
  if (!login) {
    const session = await open();
    return { session, close: () => session.close(), setIdle: () => true };
  }
  const { sessions } = login;
  const seat: Seat = await logInWhenRoom(login, options, Infinity, async () =>
    sessions.add(await open(() => sessions.closeIdle()), login.account),
  );
  return {
    session: seat.session as Kind,
    close: () => sessions.close(seat),
    setIdle(isIdle) {
      seat.isIdle = isIdle;
      return !sessions.isLimited;
    },
  };
}

/** For Test connection, which logs out by itself. Someone is watching, so it waits for room no longer than the time-out. */
export function logInBriefly(endpoint: Endpoint, options: WaitOptions, work: () => Promise<void>): Promise<void> {
  const login = loginOf(endpoint);
  return login ? logInWhenRoom(login, options, options.timeoutMs, work) : work();
}

/** For a connection that does not log in. Until it closes, a server counts it as a login under way. */
export function connectInTurn(endpoint: Endpoint, options: WaitOptions, work: () => Promise<void>): Promise<void> {
  return loginOf(endpoint)?.gate.run(options, work) ?? work();
}

function loginOf({ type, settings }: Endpoint): Login | null {
  const login = definitionOf(type).login?.(settings);
  if (!login) return null;
  const server = servers.get(login.address) ?? { gate: new LoginGate(), sessions: new ServerSessions() };
  servers.set(login.address, server);
  return { ...server, account: login.account };
}
