import { asPossiblyLanded } from '../shared/faults';
import { temporaryName } from '../shared/names';
import { OrderGate } from '../shared/order-gate';
import type { Delivery, OutgoingFile, Sender } from '../transport';
import { findEarlierTry } from './earlier-try';
import { FinalName, type Target } from './final-name';
import { Looks } from './looks';
import type { FolderLikeSettings, Primitives } from './primitives';
import { asideName, type Renaming } from './replace';
import { type Tickets, type Upload, uploadAndRename, uploadDirectly } from './upload';

/** Uploads side by side, and gives the final names in order. */
export class FolderSender implements Sender {
  readonly #target: Target;
  readonly #usesTemporaryNames: boolean;
  readonly #gates = { look: new OrderGate(), request: new OrderGate(), name: new OrderGate() };

  constructor(
    private readonly folder: Primitives,
    { ifExists, temporaryName = true }: FolderLikeSettings,
  ) {
    this.#target = { folder, looks: new Looks(folder), ifExists, reservedNames: new Set() };
    this.#usesTemporaryNames = temporaryName && folder.rename !== undefined;
  }

  get mountPoint(): string | undefined {
    return this.folder.mountPoint;
  }

  get isOpen(): boolean {
    return this.folder.isOpen;
  }

  async send(file: OutgoingFile): Promise<Delivery> {
    const { look, request, name } = this.#gates;
    const tickets: Tickets = { look: look.take(), request: request.take(), name: name.take() };
    let delivery: Delivery;
    try {
      delivery = await this.#deliver(file, tickets);
    } finally {
      tickets.look.release();
      tickets.request.release();
      tickets.name.release();
    }
    if (this.folder.flush) await this.folder.flush().catch(asPossiblyLanded);
    return delivery;
  }

  close(): void {
    this.folder.close();
  }

  async #deliver(file: OutgoingFile, tickets: Tickets): Promise<Delivery> {
    const target = this.#target;
    const earlier = file.mayHaveLanded ? await this.#takeUpEarlierTry(file) : null;
    if (earlier?.isWhole) return { location: this.folder.locationOf(earlier.name), wasThere: true };
    const finalName = earlier || target.ifExists === 'overwrite' ? null : new FinalName(target, file);
    const upload: Upload = { file, tickets, finalName, replacedName: earlier?.name ?? file.name };
    try {
      const { name, reply, wasRepeated, isSizeChecked } = await (this.#usesTemporaryNames
        ? uploadAndRename(target as Renaming, upload)
        : uploadDirectly(target, upload));
      target.looks.noteTaken(name);
      const delivery: Delivery = { location: this.folder.locationOf(name), reply };
      if (wasRepeated) delivery.wasRepeated = true;
      const wasExclusive = !this.#usesTemporaryNames && this.folder.features.hasExclusiveWrites;
      if (finalName?.isUnchecked && !wasExclusive) delivery.unchecked = ['name'];
      if (!isSizeChecked) delivery.unchecked = [...(delivery.unchecked ?? []), 'size'];
      return delivery;
    } finally {
      finalName?.release();
    }
  }

  async #takeUpEarlierTry(file: OutgoingFile): ReturnType<typeof findEarlierTry> {
    const { folder } = this;
    if (this.#usesTemporaryNames) {
      const temporary = temporaryName(file.id);
      const leftovers = this.#target.ifExists === 'overwrite' ? [temporary, asideName(temporary)] : [temporary];
      await Promise.all(leftovers.map((name) => folder.remove(name)));
    }
    return findEarlierTry(this.#target, file, !this.#usesTemporaryNames && !folder.features.hasAtomicWrites);
  }
}
