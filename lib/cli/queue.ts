import { createReadStream } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { Readable } from 'node:stream';
import { Presets, SingleBar } from 'cli-progress';
import { bytesText } from '@/lib/i18n/amounts';
import type { FileView } from '@/lib/model/contract/files';
import { callRemotely, portPath } from './call-remotely';
import type { RemoteFlags } from './options';
import { printable, printJson } from './print';

type LocalFile = { path: string; size: number };

async function inspect(path: string): Promise<LocalFile> {
  await access(path, constants.R_OK).catch(({ code }) => {
    throw new Error(`${path} ${code === 'ENOENT' ? 'does not exist' : 'cannot be read'}. Nothing was queued.`);
  });
  const stats = await stat(path);
  if (!stats.isFile()) throw new Error(`${path} is not a file. Nothing was queued.`);
  return { path, size: stats.size };
}

function upload(portId: string, { path, size }: LocalFile, flags: RemoteFlags, bar: SingleBar): Promise<FileView> {
  async function* chunks(): AsyncGenerator<Buffer> {
    for await (const chunk of createReadStream(path, { highWaterMark: 1024 ** 2 })) {
      yield chunk;
      bar.increment(chunk.length);
    }
  }
  return callRemotely<'queueFile'>(flags, `${portPath(portId)}/files`, {
    method: 'POST',
    query: { name: basename(path) },
    headers: { 'content-length': String(size) },
    body: Readable.from(chunks(), { objectMode: false }),
  });
}

/** One after another, since files are delivered in the order that they arrive. It stops at the first refusal. */
export async function queueFiles(portId: string, paths: string[], flags: RemoteFlags): Promise<void> {
  const files: LocalFile[] = [];
  for (const path of paths) files.push(await inspect(path));
  const totalBytes = files.reduce((sum, { size }) => sum + size, 0);
  const format = `{bar} {percentage}% of ${bytesText(totalBytes)}, {queued}/${files.length} files, {eta_formatted} left`;
  const bar = new SingleBar({ format, barsize: 24, clearOnComplete: true }, Presets.shades_classic);
  const queued: FileView[] = [];
  bar.start(totalBytes, 0, { queued: 0 });
  try {
    for (const file of files) {
      queued.push(await upload(portId, file, flags, bar));
      bar.update({ queued: queued.length });
    }
  } catch (error) {
    const progress = `Queued ${queued.length} of ${files.length} files, and stopped at ${paths[queued.length]}.`;
    throw new Error(`${(error as Error).message} ${progress}`);
  } finally {
    bar.stop();
    if (flags.json) printJson(queued);
    else for (const { id, name } of queued) console.log(`${id}  ${printable(name)}`);
  }
}
