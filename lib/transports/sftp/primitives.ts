import type { Primitives, Refusal as Refused, RenameOptions } from '../folder-like/primitives';
import { asPossiblyLanded } from '../shared/faults';
import { download } from './download';
import { listEntries } from './listing';
import type { RemoteFolder } from './remote-folder';
import { lookOf, statusCodes } from './replies';
import { upload } from './upload';

export function primitivesOf(folder: RemoteFolder): Primitives {
  const { client } = folder;
  const { link } = client;
  let hasPosixRename = client.extensions.has('posix-rename@openssh.com');

  async function rename(from: string, to: string, { replaces, ticket, into }: RenameOptions): Promise<Refused | null> {
    const paths = [folder.pathOf(from), into?.locationOf(to) ?? folder.pathOf(to)] as const;
    await ticket?.ready;
    if (link.failure) throw link.failure;
    // OpenSSH's plain rename is a link and an unlink, between which another file could take the old name.
    const isAtomic = replaces && hasPosixRename;
    const renaming = isAtomic ? client.posixRename(...paths) : client.rename(...paths);
    ticket?.release();
    const refusal = await renaming.catch(asPossiblyLanded);
    if (!refusal) return null;
    if (!isAtomic || refusal.isMissing) return folder.explain(refusal, paths[1]);
    // Some servers announce the extension, and allow only the plain request.
    if (refusal.status === statusCodes.unsupported) hasPosixRename = false;
    return rename(from, to, { replaces: false, into });
  }

  return {
    features: { renameReplaces: 'against-protocol', isPipelined: true, canResumeWrites: true },
    get isOpen() {
      return link.failure === null;
    },
    locationOf: (name) => folder.pathOf(name),
    error: (code, name, detail) => link.error({ code, path: folder.pathOf(name), detail }),
    stat: (name) => folder.look(folder.pathOf(name)).then(lookOf),
    list: () => listEntries(folder),
    read: (name, expectedBytes, from = 0) => download(folder, folder.pathOf(name), expectedBytes, from),
    write: (name, file, options) => upload(folder, file, folder.pathOf(name), options),
    rename,
    async remove(name) {
      const refusal = await client.remove(folder.pathOf(name));
      return refusal && client.error(refusal, folder.pathOf(name));
    },
    async makeFolder(name) {
      const refusal = await client.makeFolder(folder.pathOf(name));
      return refusal && folder.explain(refusal, folder.pathOf(name));
    },
    subfolder: (name) => folder.at(folder.pathOf(name)).then(primitivesOf),
    folderAt: (path) => folder.at(path).then(primitivesOf),
    close: () => link.end(),
  };
}
