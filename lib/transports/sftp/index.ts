import type { SftpSettings } from '@/lib/model/port-types/sftp';
import { folderLike } from '../folder-like';
import { checkEncodable, holdsForeignNames } from '../folder-like/name-encoding';
import { asConnectionFault } from '../shared/faults';
import type { Transport } from '../transport';
import { withSftp } from './connect';
import { withTrustedServer } from './handshake';
import { KeyProblem } from './key-problem';
import { unlockKey } from './keys';
import { primitivesOf } from './primitives';
import { RemoteFolder } from './remote-folder';

export const transport: Transport<SftpSettings> = {
  ...folderLike((settings: SftpSettings, options) =>
    withSftp(settings, options, async (client, openSpare) => {
      const path = options.direction === 'send' ? settings.sendPath : settings.receivePath;
      const folder = new RemoteFolder(client, path, options.concurrency, options.makeRoom);
      await folder.enter(openSpare);
      return primitivesOf(folder);
    }).catch(asConnectionFault),
  ),

  test: (settings, options) =>
    withSftp(settings, options, async (client) => {
      const { sendPath, receivePath } = settings;
      if (sendPath) await new RemoteFolder(client, sendPath, 1).check();
      if (receivePath) await client.close(client.expect(await client.openFolder(receivePath), receivePath));
      for (const path of [sendPath, receivePath].filter(Boolean)) {
        if (await holdsForeignNames(primitivesOf(new RemoteFolder(client, path, 1)))) options.onHint?.('foreign-names');
      }
      client.link.end();
    }).catch(asConnectionFault),

  probe: (settings, options) =>
    withTrustedServer(settings, options, async ({ link }) => link.end()).catch(asConnectionFault),

  async checkSettings(settings) {
    try {
      if (settings.privateKey) await unlockKey(settings);
      return checkEncodable(settings);
    } catch (error) {
      if (error instanceof KeyProblem) return { [error.field]: error.phrase };
      throw error;
    }
  },
};
