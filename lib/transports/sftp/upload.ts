import type { TransportError } from '@/lib/model/transport-error';
import type { Look, WriteOptions, Written } from '../folder-like/primitives';
import { asPossiblyLanded } from '../shared/faults';
import { type Blocks, payloadBlocks, skipBytes } from '../shared/payload-blocks';
import { windowBytes } from '../shared/window';
import type { OutgoingFile } from '../transport';
import { openFlags, type SftpClient } from './client';
import type { RemoteFolder } from './remote-folder';
import { lookOf, Refusal } from './replies';
import { type OpenFile, Writes } from './writes';

/** Four of the longest writes that OpenSSH takes. */
const blockBytes = 4 * 255 * 1024;

/**
 * Writes a whole file to `path`, or removes what it began. A small file takes two round trips: open; then write,
 * close and stat together.
 */
export function upload(
  folder: RemoteFolder,
  file: OutgoingFile,
  path: string,
  options: WriteOptions,
): Promise<Written> {
  const { client, channels, memory } = folder;
  // OpenSSH reads requests sooner than it carries them out, and copies its whole queue each time that grows.
  const weight = folder.isFar ? 1 : 2;
  const reservedBytes = 'path' in file.content ? Math.min(weight * file.size, folder.windowFor(file.size)) : 0;
  const uploadOn = (chosen: SftpClient): Promise<Written> =>
    channels && !options.onSent && reservedBytes > windowBytes
      ? channels.withOthers(chosen, (others) => uploadOnChannel(chosen, others, folder, file, path, options))
      : uploadOnChannel(chosen, [], folder, file, path, options);
  // Only one channel keeps requests in order.
  return memory.spend(reservedBytes, () =>
    !channels || options.onSent ? uploadOn(client) : channels.carry(file.size, uploadOn),
  );
}

async function uploadOnChannel(
  client: SftpClient,
  others: SftpClient[],
  folder: RemoteFolder,
  file: OutgoingFile,
  path: string,
  { isExclusive, onSent, from = 0 }: WriteOptions,
): Promise<Written> {
  const blocks = skipBytes(payloadBlocks(file, blockBytes), from);
  let hasAsked = false;
  try {
    // Read first, so that contents that are missing here cost the partner nothing.
    const first = await blocks.next();
    const handle = await folder.open(() => {
      hasAsked ||= !client.link.failure;
      onSent?.();
      return client.open(path, from > 0 ? openFlags.update : isExclusive ? openFlags.createNew : openFlags.replace);
    });
    if (handle instanceof Refusal) throw await refusalToCreate(folder, handle, path, isExclusive);
    try {
      const more = others.length > 0 ? await openAgain(others, path) : [];
      const stored = await writeAndClose([{ client, handle }, ...more], folder, path, file.size, {
        from,
        first,
        rest: blocks,
      });
      if (folder.isFar) file.onUploaded?.();
      return { stored };
    } catch (error) {
      await client.remove(path).catch(() => {});
      throw error;
    }
  } catch (error) {
    throw hasAsked && client.link.failure ? asPossiblyLanded(error) : error;
  } finally {
    await blocks.return(undefined);
  }
}

async function refusalToCreate(
  folder: RemoteFolder,
  refusal: Refusal,
  path: string,
  isExclusive: boolean,
): Promise<TransportError> {
  const { client } = folder;
  if (isExclusive && !((await client.lstat(path)) instanceof Refusal))
    return client.link.error({ code: 'name-taken', path });
  const error = await folder.explain(refusal, path);
  // The folder is there, so "no such file" is about this name.
  return refusal.isMissing && folder.canStat ? client.link.error({ ...error.cause, code: 'rejected' }) : error;
}

/** A channel on which the server will not open the file once more is not used. */
async function openAgain(clients: SftpClient[], path: string): Promise<OpenFile[]> {
  const opened = clients.map(async (client) => {
    const handle = await client.open(path, openFlags.update);
    return handle instanceof Refusal ? [] : [{ client, handle }];
  });
  return (await Promise.all(opened)).flat();
}

async function writeAndClose(
  handles: [OpenFile, ...OpenFile[]],
  folder: RemoteFolder,
  path: string,
  size: number,
  blocks: { from: number; first: IteratorResult<Buffer>; rest: Blocks },
): Promise<Look> {
  const [{ client, handle }, ...more] = handles;
  const aheadBytes = folder.windowFor(more.length > 0 ? size : 0) - blockBytes;
  const writes = new Writes(handles, path, blocks.from);
  let whileOpen: Look = 'unknown';
  let closed: Promise<null | Refusal>;
  try {
    for (let block = blocks.first; !block.done; block = await blocks.rest.next()) {
      writes.add(block.value);
      if (writes.position === size) break;
      await writes.settle(aheadBytes);
    }
    // The other channels keep no order with this one, whose close and look must come last.
    if (more.length > 0) await writes.settle(0);
    for (const closing of more.splice(0).map((other) => other.client.close(other.handle)))
      client.expect(await closing, path);
    if (!folder.canStat) {
      await writes.settle(0);
      // A server that stores on close says 0 until then.
      const found = await client.fstat(handle);
      if (!(found instanceof Refusal) && found.size) whileOpen = found;
    }
  } finally {
    for (const other of more) other.client.close(other.handle);
    closed = folder.close(handle, client);
  }
  const looked = folder.canStat ? folder.look(path, client) : null;
  await writes.settle(0);
  client.expect(await closed, path);
  return looked ? lookOf(await looked) : whileOpen;
}
