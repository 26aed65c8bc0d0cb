import type { SftpSettings } from '@/lib/model/port-types/sftp';
import { asConnectionFault } from '../shared/faults';
import type { Session, Transport } from '../transport';
import { withSftp } from './connect';
import { withTrustedServer } from './handshake';
import { KeyProblem } from './key-problem';
import { unlockKey } from './keys';
import { RemoteFolder } from './remote-folder';
import { Sender } from './sender';
import { fetchFile, listFiles, removeFile } from './source';

export const transport: Transport<SftpSettings> = {
  connect: (settings, options) =>
    withSftp(settings, options, async (client, openSpare) => {
      const path = options.direction === 'send' ? settings.sendPath : settings.receivePath;
      const folder = new RemoteFolder(client, path, options.concurrency);
      await folder.enter(openSpare);
      return openSession(folder, settings);
    }).catch(asConnectionFault),

  test: (settings, options) =>
    withSftp(settings, options, async (client) => {
      const { sendPath, receivePath } = settings;
      if (sendPath) await new RemoteFolder(client, sendPath, 1).check();
      if (receivePath) client.expect(await client.openFolder(receivePath), receivePath);
      client.link.end();
    }).catch(asConnectionFault),

  probe: (settings, options) =>
    withTrustedServer(settings, options, async ({ link }) => link.end()).catch(asConnectionFault),

  async checkSettings(settings) {
    try {
      if (settings.privateKey) await unlockKey(settings);
      return {};
    } catch (error) {
      if (error instanceof KeyProblem) return { [error.field]: error.phrase };
      throw error;
    }
  },

  // Times are UTC by the protocol, but they come from the server's clock, and some servers give local time.
  clockSlackMs: 26 * 3_600_000,
};

function openSession(folder: RemoteFolder, settings: SftpSettings): Session {
  const { link } = folder.client;
  const sender = new Sender(folder, settings);
  return {
    get isOpen() {
      return link.failure === null;
    },
    send: (file) => sender.send(file),
    list: () => listFiles(folder, settings.fileMask),
    fetch: (file) => fetchFile(folder, file),
    remove: (file) => removeFile(folder, file),
    close: () => link.end(),
  };
}
