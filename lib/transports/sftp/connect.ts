import { promisify } from 'node:util';
import type { Client, ClientChannel, ParsedKey } from 'ssh2';
import type { SftpSettings } from '@/lib/model/port-types/sftp';
import { TransportError } from '@/lib/model/transport-error';
import type { ConnectOptions } from '../transport';
import { keepWindowOpen } from './channel-window';
import { SftpClient } from './client';
import { type HandshakeOptions, withTrustedServer } from './handshake';
import { KeyProblem } from './key-problem';
import { unlockKey } from './keys';
import type { Link } from './link';
import { loginPlan } from './login';

/** Logs in, starts SFTP and hands it to `work`. The link is left open only if all of that succeeds. */
export async function withSftp<T>(
  settings: SftpSettings,
  options: HandshakeOptions & Partial<Pick<ConnectOptions, 'direction'>>,
  work: (client: SftpClient, openSpare: () => Promise<SftpClient | null>) => Promise<T>,
): Promise<T> {
  const key = await loginKey(settings);
  return withTrustedServer(settings, options, async (secured) => {
    const { link, ssh } = secured;
    const refuse = (detail: string): void => link.end({ code: 'login', detail });
    options.onStage?.('login');
    await link.step((done) => {
      secured.authHandler = loginPlan(settings, key, refuse);
      ssh.once('ready', () => done(null)).once('change password', refuse);
    });
    const client = await link.step<SftpClient>((done) => {
      ssh.subsys('sftp', (error, channel) => {
        if (error) return link.end({ code: 'protocol', detail: error.message });
        channel.stderr.resume();
        if (options.direction === 'receive') keepWindowOpen(ssh, channel);
        done(new SftpClient(link, channel));
      });
    });
    await client.start();
    options.onStage?.('folder');
    return work(client, () => openSpare(link, ssh).catch(() => null));
  });
}

async function openSpare(link: Link, ssh: Client): Promise<SftpClient> {
  const channel: ClientChannel = await promisify(ssh.subsys).call(ssh, 'sftp');
  channel.stderr.resume();
  const client = new SftpClient(link, channel, false);
  // One that never answers must not time out the link.
  const giveUp = setTimeout(() => client.leave(), link.timeoutMs / 4).unref();
  await client.start().finally(() => clearTimeout(giveUp));
  return client;
}

async function loginKey(settings: SftpSettings): Promise<ParsedKey | null> {
  try {
    return settings.privateKey ? await unlockKey(settings) : null;
  } catch (error) {
    if (!(error instanceof KeyProblem)) throw error;
    throw new TransportError({ code: 'login', host: settings.host, detail: error.message });
  }
}
