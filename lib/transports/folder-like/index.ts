import type { ConnectOptions, Transport } from '../transport';
import type { FolderLikeSettings, Primitives } from './primitives';
import { FolderSender } from './sender';
import { FolderSource } from './source';

/** Makes a transport's sender and source from a protocol's primitives. `open` enters the folder of the direction. */
export function folderLike<Settings extends FolderLikeSettings>(
  open: (settings: Settings, options: ConnectOptions) => Promise<Primitives>,
): Pick<Transport<Settings>, 'openSender' | 'openSource'> {
  return {
    openSender: async (settings, options) => new FolderSender(await open(settings, options), settings),
    openSource: async (settings, options) => new FolderSource(await open(settings, options), settings, options),
  };
}
