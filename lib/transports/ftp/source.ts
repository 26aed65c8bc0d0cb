import { setImmediate } from 'node:timers/promises';
import type { FileInfo } from 'basic-ftp';
import { TransportError } from '@/lib/model/transport-error';
import { asConnectionFault } from '../shared/faults';
import { listingFilter } from '../shared/names';
import type { SourceFile } from '../transport';
import { type Control, Refused } from './control';
import { parseEntry, readListing } from './listing';
import { listPrecisionMs, ModifiedTimes, modifiedTime } from './modified-times';
import type { RemoteFolder } from './remote-folder';
import { isDone } from './replies';
import { beginTransfer, readAll } from './transfer';

const batchSize = 1000;

/** What the server says of a file now. Null is "not told". */
type Facts = Pick<SourceFile, 'size' | 'modifiedAt'>;

export class Source {
  readonly #times: ModifiedTimes;

  constructor(
    private readonly folder: RemoteFolder,
    private readonly fileMask: string,
  ) {
    this.#times = new ModifiedTimes(folder);
  }

  async *list(): AsyncGenerator<SourceFile[]> {
    const isWanted = listingFilter(this.fileMask);
    const lines = await this.folder.pool.run((control) => this.#readLines(control)).catch(asConnectionFault);
    this.#times.beginListing();
    for (let start = 0; start < lines.length; start += batchSize) {
      await setImmediate();
      const entries = lines.slice(start, start + batchSize).map(parseEntry);
      const wanted = entries.filter(
        (entry): entry is FileInfo => entry !== 'unknown' && !!entry?.isFile && isWanted(entry.name),
      );
      if (wanted.length > 0)
        yield await Promise.all(wanted.map((entry) => this.#describe(entry))).catch(asConnectionFault);
    }
  }

  async *fetch(file: SourceFile): AsyncGenerator<Buffer> {
    const { folder } = this;
    const path = folder.pathOf(file.name);
    const [control, transfer] = await folder.pool.start((control) =>
      beginTransfer(control, `RETR ${path}`, path).catch((error) => this.#explain(control, path, error)),
    );
    try {
      let size = 0;
      for await (const chunk of readAll(transfer)) {
        size += chunk.length;
        yield chunk;
      }
      const now = await this.#factsOf(control, path, size !== file.size);
      const { host } = control.server;
      if (!agree(now, file)) throw new TransportError({ code: 'source-changed', host, path });
      if (size === (file.size ?? size)) return;
      const code = now.size === null || size > now.size ? 'source-changed' : 'incomplete';
      throw new TransportError({ code, host, path, detail: `${size} / ${file.size}` });
    } finally {
      folder.pool.give(control);
    }
  }

  remove(file: SourceFile): Promise<void> {
    const path = this.folder.pathOf(file.name);
    return this.folder.pool.run(async (control) => {
      control.hasOffered = true;
      if (!agree(await this.#factsOf(control, path, true), file)) return;
      const reply = await control.ask(`DELE ${path}`);
      if (!isDone(reply) && (await this.folder.has(control, path))) throw control.refusal(reply, { path });
    });
  }

  async #readLines(control: Control): Promise<string[]> {
    const { folder } = this;
    await folder.check(control);
    const wantsHidden = /(?:^|[,;，{])\s*\./.test(this.fileMask);
    const lines = await readListing(control, folder.hasFacts ? 'MLSD' : wantsHidden ? 'LIST -a' : 'LIST', folder.path);
    if (lines.length > 0 && lines.every((line) => parseEntry(line) === 'unknown')) {
      throw control.refusal({ code: 0, text: lines[0] as string }, { code: 'protocol', path: folder.path });
    }
    return lines;
  }

  async #describe(entry: FileInfo): Promise<SourceFile> {
    const { name, size } = entry;
    const modifiedAt = entry.modifiedAt?.getTime() || (await this.#times.of(entry));
    const version = `${size}:${modifiedAt ?? entry.rawModifiedAt}`;
    return { name, key: name, version, size, modifiedAt, precisionMs: modifiedAt === null ? listPrecisionMs : 1000 };
  }

  /** By the listing's own means, since a server's MDTM and MLSD may be in different time zones. */
  async #factsOf(control: Control, path: string, needsSize: boolean): Promise<Facts> {
    if (this.folder.hasFacts) {
      const line = (await control.ask(`MLST ${path}`)).text.split('\n')[1] ?? '';
      const entry = parseEntry(`${line.trimStart().split(' ')[0]} name`);
      if (entry && entry !== 'unknown') return { size: entry.size, modifiedAt: entry.modifiedAt?.getTime() || null };
    }
    const modifiedAt = this.folder.hasFacts ? null : await modifiedTime(control, path);
    return { modifiedAt, size: needsSize || modifiedAt === null ? await this.folder.sizeOf(control, path) : null };
  }

  async #explain(control: Control, path: string, error: unknown): Promise<never> {
    const isRefused = error instanceof Refused && error.cause.code === 'rejected' && error.reply.code === 550;
    if (!isRefused || (await this.folder.has(control, path))) throw error;
    return this.folder.explain(control, control.refusal(error.reply, { code: 'source-changed', path }));
  }
}

function agree(now: Facts, listed: Facts): boolean {
  return (['size', 'modifiedAt'] as const).every(
    (fact) => now[fact] === null || listed[fact] === null || now[fact] === listed[fact],
  );
}
