import type { Control } from './control';
import type { Reply } from './replies';

/**
 * An RNTO that is sent behind its RNFR arrives even if that was refused. These servers then have no earlier RNFR left
 * that it could apply to, which would give one file another's name. Pure-FTPd can have.
 */
const knownServers = /\b(?:vsFTPd|ProFTPD)\b/;
const answerWithinMs = 2000;

/** Only under TLS, since a firewall that can read the commands may take one at a time. */
export function mayPipeline({ server }: Control, greeting: Reply): boolean {
  return server.secureContext !== null && knownServers.test(greeting.text);
}

/** A gateway can pass on the greeting and still drop a command that comes early. That costs only this connection. */
export async function answersPipelined(control: Control): Promise<boolean> {
  const giveUp = (): void => control.close({ isReplaced: true });
  const timer = setTimeout(giveUp, answerWithinMs);
  const replies = await Promise.all([control.ask('TYPE I'), control.ask('PWD')]).catch(() => []);
  clearTimeout(timer);
  const areInOrder = replies[0]?.code === 200 && replies[1]?.code === 257;
  if (!areInOrder) giveUp();
  return areInOrder;
}
