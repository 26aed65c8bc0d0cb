import { openFlags, type SftpClient } from './client';
import { type RemoteFolder, windowBytes } from './remote-folder';
import { type Attributes, Refusal, statusCodes } from './replies';

type Read = { answer: Promise<Buffer | Refusal>; position: number; length: number };
/** The file's state after its last byte was read, where the server tells it. */
type Outcome = { bytes: number; attributes: Attributes | null };

const mostReads = 128;

/** Yields a file's bytes, and returns a refusal if it cannot be opened. It reads past `size` only to see that it grew. */
export async function* download(
  folder: RemoteFolder,
  path: string,
  size: number | null,
): AsyncGenerator<Buffer, Outcome | Refusal> {
  const { client, memory } = folder;
  const open = (): Promise<Buffer | Refusal> => folder.open(() => client.open(path, openFlags.read));
  const reservedBytes = Math.min(size ?? windowBytes, windowBytes);
  await memory.take(reservedBytes);
  try {
    let handle = await open();
    if (!(handle instanceof Refusal) && size !== null && size < client.readBytes) {
      const [read, found] = await Promise.all([
        client.read(handle, 0, size + 1),
        client.fstat(handle),
        folder.close(handle),
      ]);
      const data = dataOf(client, read, path);
      // A server may give less than it was asked for. Then the file is read again, the long way.
      if (data.length >= size || data.length === 0) {
        if (data.length > 0) yield data;
        return { bytes: data.length, attributes: await attributesOf(client, found, path) };
      }
      handle = await open();
    }
    if (handle instanceof Refusal) return handle;
    try {
      const bytes = yield* readAll(client, handle, path, size ?? Number.POSITIVE_INFINITY);
      return { bytes, attributes: await attributesOf(client, await client.fstat(handle), path) };
    } finally {
      folder.close(handle);
    }
  } finally {
    memory.give(reservedBytes);
  }
}

async function* readAll(
  client: SftpClient,
  handle: Buffer,
  path: string,
  size: number,
): AsyncGenerator<Buffer, number> {
  const reads: Read[] = [];
  const ask = (position: number, length: number): Read => ({
    answer: client.read(handle, position, length),
    position,
    length,
  });
  let chunkBytes = client.readBytes;
  let asked = 0;
  let received = 0;
  while (received < size) {
    while (asked < size && asked - received < windowBytes && reads.length < mostReads) {
      const length = Math.min(chunkBytes, size + 1 - asked);
      reads.push(ask(asked, length));
      asked += length;
    }
    const { answer, position, length } = reads.shift() as Read;
    const data = dataOf(client, await answer, path);
    if (data.length === 0) break;
    if (data.length > length) throw client.link.error({ code: 'protocol', path });
    received += data.length;
    if (data.length < length && received < size) {
      reads.unshift(ask(position + data.length, length - data.length));
      chunkBytes = Math.min(chunkBytes, Math.max(data.length, 4096));
    }
    yield data;
  }
  return received;
}

function dataOf(client: SftpClient, answer: Buffer | Refusal, path: string): Buffer {
  return answer instanceof Refusal && answer.status === statusCodes.endOfFile
    ? Buffer.alloc(0)
    : client.expect(answer, path);
}

/** Some servers cannot describe an open handle, and others cannot describe anything. */
async function attributesOf(
  client: SftpClient,
  byHandle: Attributes | Refusal,
  path: string,
): Promise<Attributes | null> {
  const found = byHandle instanceof Refusal ? await client.lstat(path) : byHandle;
  return found instanceof Refusal ? null : found;
}
