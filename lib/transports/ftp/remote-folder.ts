import { access } from 'node:fs/promises';
import { posix } from 'node:path';
import type { Cause } from '@/lib/model/cause';
import { TransportError } from '@/lib/model/transport-error';
import { isPresent } from '../folder-like/looks';
import type {
  Entry,
  Features,
  Look,
  Primitives,
  Refusal,
  RenameOptions,
  WriteOptions,
  Written,
} from '../folder-like/primitives';
import { asPossiblyLanded } from '../shared/faults';
import { skipBytes } from '../shared/payload-blocks';
import { payloadChunks } from '../shared/payload-chunks';
import type { ConnectOptions, OutgoingFile } from '../transport';
import { type Control, Refused } from './control';
import { FolderView } from './folder-view';
import type { Listing } from './listing';
import type { Pool } from './pool';
import { isDone, type Reply, saysDenied } from './replies';
import { readAll, Unconfirmed, writeAll } from './transfer';
import { TransferSlots } from './transfer-slots';

/** A firewall leaves a connection alone that has been idle for less. So a reply that fails then is the server's fault. */
const shortestIdleMs = 1000;

/** `home` is where the account's relative paths start, if that had to be asked. */
type FolderOptions = Pick<ConnectOptions, 'direction' | 'concurrency' | 'makeRoom'> & {
  home?: string;
  mayMisreadNames?: boolean;
};

/** FTP's primitives, for one folder. */
export class RemoteFolder implements Primitives {
  readonly features: Features;
  readonly #view: FolderView;
  readonly #transfers: TransferSlots;
  readonly #isSource: boolean;

  constructor(
    private readonly pool: Pool,
    private readonly listing: Listing,
    private readonly options: FolderOptions,
    transfers = new TransferSlots(pool, options),
  ) {
    this.features = { renameReplaces: 'often', canResumeWrites: true, mayMisreadNames: options.mayMisreadNames };
    this.#isSource = options.direction === 'receive';
    this.#view = new FolderView(pool, listing, this.#isSource);
    this.#transfers = transfers;
  }

  get isOpen(): boolean {
    return this.pool.isOpen;
  }

  close(): void {
    this.pool.close();
  }

  locationOf(name: string): string {
    return this.#view.pathOf(name);
  }

  error(code: Cause['code'], name: string, detail?: string): TransportError {
    return new TransportError({ code, host: this.pool.server.host, path: this.locationOf(name), detail });
  }

  stat(name: string): Promise<Look> {
    return this.pool.share((control) => this.#view.stat(control, name));
  }

  list(isWanted: (name: string) => boolean): AsyncIterable<Entry[]> {
    return this.#view.list(isWanted);
  }

  async *read(name: string, expectedBytes: number | null, from = 0): AsyncGenerator<Buffer, null> {
    const path = this.locationOf(name);
    const transfer = await this.#transfers.begin(`RETR ${path}`, path, from).catch((error) => this.#explain(error));
    let size = from;
    try {
      for await (const chunk of readAll(transfer, expectedBytes && expectedBytes - from)) {
        size += chunk.length;
        yield chunk;
      }
    } catch (error) {
      if (!(error instanceof Unconfirmed && (size === expectedBytes || (await this.#hasSize(name, size))))) throw error;
    } finally {
      this.#transfers.end(transfer);
    }
    return null;
  }

  async write(name: string, file: OutgoingFile, { onSent, from }: WriteOptions): Promise<Written> {
    const { content } = file;
    const path = this.locationOf(name);
    // So that contents that are missing here cost the partner nothing.
    if ('path' in content) await access(content.path);
    const transfer = await this.#transfers
      .begin(`STOR ${path}`, path, from)
      .catch((error) => (error instanceof Refused ? this.#explain(error) : asPossiblyLanded(error)));
    onSent?.();
    const { control } = transfer;
    const begunAt = performance.now();
    let writtenAt = begunAt;
    transfer.socket.once('close', () => {
      writtenAt = performance.now();
    });
    try {
      const reply = await writeAll(
        transfer,
        'bytes' in content ? [content.bytes] : skipBytes(payloadChunks(content, file), from ?? 0),
      );
      if (control.server.pipelining === 'yes') file.onUploaded?.();
      return { reply: control.quote(reply.text) };
    } catch (error) {
      const wasDropped = error instanceof Unconfirmed && writtenAt - begunAt >= shortestIdleMs;
      if (wasDropped && (await this.#hasSize(name, file.size))) return {};
      if (from !== undefined && error instanceof TransportError && error.isLinkFailure) throw error;
      const isRemoved = await control.ask(`DELE ${path}`).then(isDone, () => false);
      throw isRemoved ? error : asPossiblyLanded(error);
    } finally {
      this.#transfers.end(transfer);
    }
  }

  /** Only RNTO gives the name. So RNFR goes ahead of its turn, or on a pipelined connection along with it. */
  rename(from: string, to: string, { ticket, into = this }: RenameOptions): Promise<Refusal | null> {
    return this.pool.share(async (control, isPipelined) => {
      // The loss of a shared connection says nothing about any one file.
      control.hasOffered = !isPipelined;
      const begin = (): Promise<Reply> => control.ask(`RNFR ${this.locationOf(from)}`);
      const early = isPipelined ? null : await begin();
      if (early && early.code !== 350) return this.#refusal(control, early, from);
      await ticket?.ready;
      if (control.failure) throw control.linkError();
      const asking = Promise.all([early ?? begin(), control.ask(`RNTO ${into.locationOf(to)}`)]);
      if (isPipelined) ticket?.release();
      const [begun, reply] = await asking.catch(asPossiblyLanded);
      ticket?.release();
      if (begun.code !== 350 && reply.code < 400) {
        this.pool.close({ code: 'protocol', host: this.pool.server.host, detail: control.quote(reply.text) });
        asPossiblyLanded(control.refusal(reply, { code: 'protocol' }));
      }
      if (begun.code !== 350) return this.#refusal(control, begun, from);
      if (isDone(reply)) return null;
      await this.#view.enter(control);
      return control.refusal(reply, { path: into.locationOf(to) });
    });
  }

  remove(name: string): Promise<Refusal | null> {
    return this.pool.run(async (control) => {
      control.hasOffered = true;
      const path = this.locationOf(name);
      const reply = await control.ask(`DELE ${path}`);
      return isDone(reply) ? null : control.refusal(reply, { path });
    });
  }

  makeFolder(name: string): Promise<Refusal | null> {
    return this.pool.run(async (control) => {
      const path = this.locationOf(name);
      const reply = await control.ask(`MKD ${path}`);
      if (isDone(reply)) return null;
      await this.#view.enter(control);
      return control.refusal(reply, { path });
    });
  }

  subfolder(name: string): Promise<Primitives> {
    return this.folderAt(this.locationOf(name));
  }

  async folderAt(path: string): Promise<Primitives> {
    // Elsewhere files go by their names alone, so the working folder must not change.
    if (!this.listing.path.startsWith('/')) throw this.error('rejected', path, `PWD ${this.listing.path}`);
    const listing = this.listing.at(posix.resolve(this.options.home ?? '/', path));
    const other = new RemoteFolder(this.pool, listing, this.options, this.#transfers);
    await this.pool.run((control) => other.#view.enter(control));
    return other;
  }

  /** Some servers refuse to rename a file that has gone in the same words as any other. */
  async #refusal(control: Control, reply: Reply, name: string): Promise<Refusal> {
    const path = this.locationOf(name);
    if (saysDenied(reply)) return control.refusal(reply, { path });
    await this.#view.enter(control);
    const hasGone = this.#isSource && (await this.#view.stat(control, name)) === 'absent';
    return control.refusal(reply, hasGone ? { code: 'path-missing', path } : { path });
  }

  /** Servers refuse a file in the same words whether the fault is its own or the folder has gone. */
  async #explain(error: unknown): Promise<never> {
    if (error instanceof Refused && !error.isConnectionFault)
      await this.pool.run((control) => this.#view.enter(control));
    throw error;
  }

  /** A server that dies also ends its data in good order. So where its reply was lost, the size must stand in. */
  async #hasSize(name: string, size: number): Promise<boolean> {
    const look = await this.stat(name).catch(() => 'unknown' as const);
    return isPresent(look) && look.size === size;
  }
}
