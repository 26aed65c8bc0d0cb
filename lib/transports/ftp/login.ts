import type { Stage } from '@/lib/model/cause';
import { type FtpSettings, ftpTcpPort } from '@/lib/model/port-types/ftp';
import { proxyFor } from '@/lib/model/proxy';
import { secureContextFor } from '@/lib/net/certificates';
import { Redactor } from '@/lib/net/redactor';
import { codecOf } from '../folder-like/name-encoding';
import type { Control, Server } from './control';
import { mayPipeline } from './pipelining';
import { isDone, saysDenied } from './replies';

type OnStage = (stage: Stage) => void;

/** Each file costs a handshake. P-256 first is the cheapest in Node, and spares a round trip with vsftpd, which has no other. */
const curves = 'P-256:X25519:P-384:P-521:X448';

export function serverOf(settings: FtpSettings, timeoutMs: number): Server {
  return {
    host: settings.host,
    tcpPort: ftpTcpPort(settings),
    proxy: proxyFor(settings.host, settings),
    codec: codecOf(settings),
    secureContext: settings.tls === 'none' ? null : secureContextFor(settings, curves),
    timeoutMs,
    redactor: new Redactor([settings.password]),
  };
}

/** Everything before the login. A server that will not start TLS gets nothing more. */
export async function greet(control: Control, settings: FtpSettings, onStage?: OnStage): Promise<void> {
  const { secureContext } = control.server;
  await control.open();
  if (secureContext && settings.tls === 'implicit') {
    onStage?.('secure');
    await control.secure(secureContext);
  } else control.listen();

  const greeting = await control.watchdog.watch(control.finalReply());
  if (!isDone(greeting)) throw control.refusalOr(greeting, 'connection-refused');
  control.server.pipelining ??= mayPipeline(control, greeting) ? 'unchecked' : 'no';
  if (!secureContext || settings.tls === 'implicit') return;

  onStage?.('secure');
  const reply = await control.ask('AUTH TLS');
  if (reply.code !== 234) throw control.refusal(reply, { code: 'tls' });
  await control.secure(secureContext);
}

export async function logIn(control: Control, { username, password }: FtpSettings): Promise<void> {
  let reply = await control.ask(`USER ${username || 'anonymous'}`);
  if (reply.code === 331) reply = await control.ask(`PASS ${password || (username ? '' : 'anonymous@')}`);
  if (!isDone(reply)) throw control.refusalOr(reply, 'login');
  control.isLoggedIn = true;

  if (control.server.secureContext) {
    await control.ask('PBSZ 0');
    const protection = await control.ask('PROT P');
    if (!isDone(protection)) throw control.refusal(protection, { code: 'tls' });
  }
  const binary = await control.ask('TYPE I');
  if (!isDone(binary)) throw control.refusal(binary, { code: 'protocol' });
  // A server that refuses this passes names through as bytes, or has only one encoding.
  if (control.server.codec) await control.ask('OPTS UTF8 OFF');
  else control.takesUtf8 = isDone(await control.ask('OPTS UTF8 ON'));
}

export async function enterFolder(control: Control, path: string): Promise<void> {
  const reply = await control.ask(`CWD ${path}`);
  if (isDone(reply)) return;
  throw control.refusal(reply, { code: saysDenied(reply) ? 'permission' : 'path-missing', path });
}
