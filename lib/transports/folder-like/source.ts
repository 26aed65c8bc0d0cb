import { posix } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { LeftOutEntry } from '@/lib/model/left-out';
import { TransportError } from '@/lib/model/transport-error';
import { type ConnectOptions, DoubtfulDownload, type Source } from '../transport';
import { Archive } from './archive';
import { markOfPort } from './claim-names';
import { type Directory, directoryOf } from './directory';
import { isClaimed, type ListedFile } from './listed-file';
import { listFiles } from './listing';
import { isPresent } from './looks';
import type { Facts, FolderLikeSettings, Look, Primitives } from './primitives';
import { Removal } from './removal';
import { Selection } from './selection';
import { SlowDownloadWatch } from './slow-download';
import { isSameVersion } from './version-check';

/** Dates that go only by the minute are not waited out. */
const longestDateWaitMs = 2000;
/** A system dates its files by a clock that moves in ticks. */
const fileClockLagMs = 20;

/** Lists and reads a folder's files. Where the data and the server's size or date disagree, the data counts. */
export class FolderSource implements Source {
  readonly settleMs: number;
  readonly removal: Removal | undefined;
  readonly #root: Directory;
  readonly #selection: Selection;
  readonly #reopened = new Map<string, Promise<Directory>>();
  /** No file was listed later, not even one that another session listed. */
  #listedAt = performance.now();

  constructor(
    private readonly folder: Primitives,
    settings: FolderLikeSettings,
    private readonly options: Pick<ConnectOptions, 'portId' | 'timeoutMs'>,
  ) {
    const { afterReceive, movePath = '', settleSeconds } = settings;
    const portMark = markOfPort(options.portId);
    const archive = afterReceive === 'move' ? new Archive(folder, movePath) : null;
    this.settleMs = settleSeconds * 1000;
    this.#root = directoryOf(folder);
    this.#selection = new Selection(settings, portMark);
    this.removal = afterReceive === 'keep' ? undefined : new Removal(portMark, archive);
  }

  get mountPoint(): string | undefined {
    return this.folder.mountPoint;
  }

  get isOpen(): boolean {
    return this.folder.isOpen;
  }

  async *list(onLeftOut: (entry: LeftOutEntry) => void): AsyncGenerator<ListedFile[]> {
    this.#root.looks.checkAbsenceAnew();
    for await (const batch of listFiles(this.#root, this.#selection, onLeftOut)) {
      this.#listedAt = performance.now();
      yield batch;
    }
  }

  async *fetch(file: ListedFile, from = 0): AsyncGenerator<Buffer> {
    if (!file.directory.folder.isOpen) await this.#adopt(file);
    await this.removal?.claim(file);
    if (this.removal && !isClaimed(file)) await this.#claimLater(this.removal, file);
    const reading = file.directory.folder.read(file.storedName, file.size, from);
    const speed = new SlowDownloadWatch(this.options.timeoutMs);
    let size = from;
    let next: IteratorResult<Buffer, Facts | null>;
    try {
      for (next = await reading.next(); !next.done; next = await reading.next()) {
        size += next.value.length;
        if (speed.isTooSlow(next.value.length)) throw file.directory.folder.error('timeout', file.name);
        yield next.value;
      }
    } catch (error) {
      throw await this.#explain(file, error, size);
    } finally {
      await reading.return(null);
    }
    const isAsListed =
      next.value && isSameVersion(next.value, file) && (next.value.isPacked || size >= (file.size ?? 0));
    file.read = { at: performance.now(), facts: next.value };
    file.calledAbsent = undefined;
    if (!isAsListed) await this.#checkAfterReading(file, size, next.value);
  }

  close(): void {
    this.folder.close();
  }

  /**
   * An unclaimed file is told from its successor by size and date alone. So it is not read while a successor could still
   * get the same date, as after a short settle time. The claim may also have failed only because one was just coming.
   */
  async #claimLater(removal: Removal, file: ListedFile): Promise<void> {
    const watchedMs = this.settleMs + performance.now() - this.#listedAt;
    const waitMs = Math.min(file.precisionMs, longestDateWaitMs) - watchedMs;
    if (waitMs <= 0) return;
    await setTimeout(waitMs + fileClockLagMs);
    await removal.claim(file);
  }

  /** The session that listed the file has lost its link, so this one takes the file over. */
  async #adopt(file: ListedFile): Promise<void> {
    const directory = await this.#reopen(file.directory.path);
    const { trigger } = file;
    file.directory = directory;
    if (!trigger || trigger.file.directory === directory) return;
    trigger.file.directory = directory;
    trigger.claiming = undefined;
  }

  #reopen(path: string): Promise<Directory> | Directory {
    if (path === '' || path === '.') return this.#root;
    const enter = async (): Promise<Directory> => {
      const parent = await this.#reopen(posix.dirname(path));
      return directoryOf(await parent.folder.subfolder(posix.basename(path)), path);
    };
    const directory = this.#reopened.get(path) ?? enter();
    this.#reopened.set(path, directory);
    directory.catch(() => this.#reopened.delete(path));
    return directory;
  }

  /** If the file has gone, as from a mailbox, what was read is the only copy and stands. */
  async #checkAfterReading(file: ListedFile, size: number, whileOpen: Facts | null): Promise<void> {
    const look = await this.#lookAt(file);
    if (look === 'absent') file.calledAbsent = { readBytes: size };
    // Where files are always whole, so is a version that has been replaced since it was read.
    const isReplaced = file.isWhole && whileOpen && isPresent(look) && !isSameVersion(look, whileOpen);
    if (look === 'absent' || isReplaced) return;
    if (isPresent(look)) file.read = { at: performance.now(), facts: whileOpen ?? look };
    const hasChanged = [whileOpen, look].some((facts) => facts && isPresent(facts) && !isSameVersion(facts, file));
    if (hasChanged) throw new DoubtfulDownload(file.directory.folder.error('source-changed', file.name).cause);
    if (size < (file.size ?? 0))
      throw new DoubtfulDownload(file.directory.folder.error('incomplete', file.name, `${size} / ${file.size}`).cause);
  }

  /** Servers refuse a file that has gone in many words, so a look decides. */
  async #explain(file: ListedFile, error: unknown, readBytes: number): Promise<unknown> {
    if (!(error instanceof TransportError) || error.isLinkFailure) return error;
    const look = await this.#lookAt(file);
    const hasGone = look === 'absent' || (isPresent(look) && (look.kind ?? 'file') !== 'file');
    await this.removal?.noteRefusal(file, look === 'absent');
    if (hasGone && readBytes === 0) return file.directory.folder.error('source-changed', file.name);
    return error;
  }

  #lookAt({ directory, storedName }: ListedFile): Promise<Look> {
    return directory.looks.at(storedName).catch(() => 'unknown');
  }
}
