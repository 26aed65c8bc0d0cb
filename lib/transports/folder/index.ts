import { access, constants } from 'node:fs/promises';
import { directions, type Mounts } from '@/lib/model/port';
import type { FolderSettings } from '@/lib/model/port-types/folder';
import { folderLike } from '../folder-like';
import { checkEncodable, codecOf, holdsForeignNames } from '../folder-like/name-encoding';
import { asConnectionFault } from '../shared/faults';
import type { ConnectOptions, Transport } from '../transport';
import { PortFolder } from './port-folder';
import { LocalFolder } from './primitives';

/** A save does not wait for a hung mount. The folder is checked again whenever it is used. */
const saveTimeoutMs = 3000;
const pathFields = { send: 'sendPath', receive: 'receivePath' } as const;

export const transport: Transport<FolderSettings> = {
  ...folderLike(async (settings: FolderSettings, options) => new LocalFolder(await openFolder(settings, options))),

  async test(settings, options) {
    options.onStage('folder');
    for (const direction of directions) {
      if (!settings[pathFields[direction]]) continue;
      const folder = new LocalFolder(await openFolder(settings, { ...options, portId: '', direction, concurrency: 1 }));
      if (await holdsForeignNames(folder).finally(() => folder.close())) options.onHint?.('foreign-names');
    }
  },

  async probe(settings, options) {
    (await openFolder(settings, options)).disk.close();
  },

  async checkSettings(settings, { forbiddenDirectory }) {
    const problems = checkEncodable(settings);
    for (const field of [...Object.values(pathFields), 'movePath'] as const) {
      if (!settings[field] || problems[field]) continue;
      const folder = new PortFolder(
        settings[field],
        { forbiddenDirectory, timeoutMs: saveTimeoutMs },
        codecOf(settings),
      );
      if (await folder.isForbidden().catch(() => false)) problems[field] = { code: 'path-forbidden' };
      folder.disk.close();
    }
    return problems;
  },

  async mountPoints(settings) {
    const mounts: Mounts = {};
    for (const direction of directions) {
      const path = settings[pathFields[direction]];
      const folder = new PortFolder(path, { forbiddenDirectory: '', timeoutMs: saveTimeoutMs }, codecOf(settings));
      if (path) mounts[direction] = await folder.currentMountPoint().catch(() => undefined);
      folder.disk.close();
    }
    return mounts;
  },
};

async function openFolder(settings: FolderSettings, options: ConnectOptions): Promise<PortFolder> {
  const folder = new PortFolder(settings[pathFields[options.direction]], options, codecOf(settings));
  const giveUp = (): void => folder.disk.close();
  if (options.signal.aborted) giveUp();
  options.signal.addEventListener('abort', giveUp);
  try {
    const directory = await folder.locate();
    await folder.disk.call(() => access(directory, options.direction === 'send' ? constants.W_OK : constants.R_OK));
    return folder;
  } catch (error) {
    giveUp();
    return asConnectionFault(error);
  } finally {
    options.signal.removeEventListener('abort', giveUp);
  }
}
