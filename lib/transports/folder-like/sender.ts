import { OrderGate } from '@/lib/model/order-gate';
import { TransportError } from '@/lib/model/transport-error';
import { asPossiblyLanded } from '../shared/faults';
import type { Delivery, OutgoingFile, Sender } from '../transport';
import { directoryOf } from './directory';
import { findEarlierTry } from './earlier-try';
import { FinalName, type Target } from './final-name';
import { codecOf, holdsForeignNames, isAscii } from './name-encoding';
import { temporaryName } from './names';
import type { FolderLikeSettings, Primitives } from './primitives';
import { asideName, type Renaming } from './replace';
import { isResumable } from './resume-upload';
import { prepareTrigger, writeTrigger } from './send-trigger';
import { Subfolders } from './subfolders';
import { releaseAll, type Tickets, type Upload, uploadAndRename, uploadDirectly } from './upload';

/** Uploads side by side, and gives the final names in order. */
export class FolderSender implements Sender {
  readonly #subfolders: Subfolders;
  readonly #usesTemporaryNames: boolean;
  readonly #gates = { look: new OrderGate(), request: new OrderGate(), name: new OrderGate() };

  readonly #nameEncoding: string | undefined;
  #hasForeignNames: Promise<boolean> | undefined;

  constructor(
    private readonly root: Primitives,
    { ifExists, temporaryName = true, sendTrigger: trigger, nameEncoding }: FolderLikeSettings,
  ) {
    this.#subfolders = new Subfolders({ ...directoryOf(root), ifExists, trigger, reservedNames: new Set() });
    this.#nameEncoding = nameEncoding;
    this.#usesTemporaryNames = temporaryName && root.rename !== undefined;
  }

  get mountPoint(): string | undefined {
    return this.root.mountPoint;
  }

  get isOpen(): boolean {
    return this.root.isOpen;
  }

  send(file: OutgoingFile): Promise<Delivery> {
    return file.name.includes('/') ? this.#sendIntoSubfolder(file) : this.#send([], file);
  }

  close(): void {
    this.root.close();
  }

  async #sendIntoSubfolder(file: OutgoingFile): Promise<Delivery> {
    const folders = file.name.split('/');
    if (folders.some((name) => ['', '.', '..'].includes(name))) throw this.root.error('name-invalid', file.name);
    const inFolder = { ...file, name: folders.pop() as string };
    return this.#send(folders, inFolder).catch((error) => {
      if (!(error instanceof TransportError) || error.cause.code !== 'path-missing') throw error;
      this.#subfolders.forget();
      return this.#send(folders, { ...inFolder, mayHaveLanded: file.mayHaveLanded || error.mayHaveLanded });
    });
  }

  async #send(folders: string[], file: OutgoingFile): Promise<Delivery> {
    const { look, request, name } = this.#gates;
    const tickets: Tickets = { look: look.take(), request: request.take(), name: name.take() };
    try {
      const isPlain = !this.#nameEncoding || (isAscii(file.name) && folders.every(isAscii));
      if (!isPlain) await this.#checkEncoding([...folders, file.name].join('/'));
      const target = await this.#subfolders.targetAt(folders);
      const delivery = await this.#deliver(target, file, tickets);
      if (!isPlain && this.root.features.mayMisreadNames)
        delivery.unchecked = [...(delivery.unchecked ?? []), 'encoding'];
      return delivery;
    } finally {
      releaseAll(tickets);
    }
  }

  /** Refuses a name that the partner would see garbled. Under UTF-8, only the names in its folder can tell. */
  async #checkEncoding(path: string): Promise<void> {
    const codec = codecOf({ nameEncoding: this.#nameEncoding });
    if (codec) {
      codec.encode(path);
      return;
    }
    this.#hasForeignNames ??= holdsForeignNames(this.root);
    if (await this.#hasForeignNames)
      throw new TransportError({ ...this.root.error('name-invalid', path).cause, reason: 'name-not-utf8' });
  }

  async #deliver(target: Target, file: OutgoingFile, tickets: Tickets): Promise<Delivery> {
    const { folder } = target;
    const earlier = file.mayHaveLanded ? await this.#takeUpEarlierTry(target, file) : null;
    if (earlier?.isWhole) {
      releaseAll(tickets);
      await complete(target, file, earlier.name, true);
      return { location: folder.locationOf(earlier.name), wasThere: true };
    }
    if (target.trigger) await prepareTrigger(target, file);
    const finalName = earlier || target.ifExists === 'overwrite' ? null : new FinalName(target, file);
    const upload: Upload = { file, tickets, finalName, replacedName: earlier?.name ?? file.name };
    try {
      const { name, reply, wasRepeated, isSizeChecked } = await (this.#usesTemporaryNames
        ? uploadAndRename(target as Renaming, upload)
        : uploadDirectly(target, upload));
      target.looks.noteTaken(name);
      releaseAll(tickets);
      await complete(target, file, name, false);
      const delivery: Delivery = { location: folder.locationOf(name), reply };
      if (wasRepeated) delivery.wasRepeated = true;
      const wasExclusive = !this.#usesTemporaryNames && folder.features.hasExclusiveWrites;
      if (finalName?.isUnchecked && !wasExclusive) delivery.unchecked = ['name'];
      if (!isSizeChecked) delivery.unchecked = [...(delivery.unchecked ?? []), 'size'];
      return delivery;
    } finally {
      finalName?.release();
    }
  }

  async #takeUpEarlierTry(target: Target, file: OutgoingFile): ReturnType<typeof findEarlierTry> {
    const { folder } = target;
    const earlier = await findEarlierTry(target, file, !this.#usesTemporaryNames && !folder.features.hasAtomicWrites);
    if (this.#usesTemporaryNames) {
      const temporary = temporaryName(file.id);
      const leftovers = earlier || !isResumable(folder, file) ? [temporary] : [];
      if (target.ifExists === 'overwrite') leftovers.push(asideName(temporary));
      await Promise.all(leftovers.map((name) => folder.remove(name)));
    }
    return earlier;
  }
}

/** The file has its name. Makes that durable, and adds its trigger. */
async function complete(target: Target, file: OutgoingFile, name: string, wasThere: boolean): Promise<void> {
  try {
    if (target.folder.flush) await target.folder.flush();
    if (target.trigger) await writeTrigger(target, file, name, wasThere);
  } catch (error) {
    asPossiblyLanded(error);
  }
}
