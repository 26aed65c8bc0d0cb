import { type Content, contentOf } from '@/db/payloads/rows';
import type { DueFile } from '@/db/queue/due';
import { findStepOutput, type NewStepOutput, type StepOutput, storeStepOutputs } from '@/db/queue/step-outputs';
import { batched } from '@/db/store/batch';
import { checkBytes } from '@/lib/disk/checked-content';
import { openSteps, type Steps } from '@/lib/intake/steps';
import { OrderGate } from '@/lib/model/order-gate';
import type { OutgoingFile } from '@/lib/transports/transport';
import type { PortLease } from '../runs/port-lease';

export type Prepared = Pick<OutgoingFile, 'name' | 'size' | 'sha256' | 'content' | 'notes'>;

type Keeps = (stored: StepOutput) => boolean;

/** Takes a send cycle's files through the port's steps. An output is committed before any of it is sent. */
export class Preparer {
  readonly #order = new OrderGate();
  readonly #store: (output: NewStepOutput) => Promise<unknown>;

  constructor(private readonly lease: PortLease) {
    this.#store = batched(lease.write, async (tx, outputs: NewStepOutput[]) => {
      await storeStepOutputs(tx, lease.context.store.disk, outputs);
      return [];
    });
  }

  /** Throws a connection fault if no file could pass them. */
  steps(): Promise<Steps | null> {
    const { context, port } = this.lease;
    return context.storeRetry.run(() => openSteps(context.store, port, 'send'));
  }

  /** Files are worked on side by side, and come out in the order of these calls. `keeps` picks outputs that outlast a change of settings. */
  prepare(steps: Steps, file: DueFile, content: Content, keeps?: Keeps): Promise<Prepared> {
    const ticket = this.#order.take();
    return this.#outputOf(steps, file, content, keeps)
      .finally(() => ticket.ready)
      .finally(() => ticket.release());
  }

  async #outputOf({ recipe, run }: Steps, file: DueFile, content: Content, keeps?: Keeps): Promise<Prepared> {
    const { disk } = this.lease.context.store;
    const stored = await this.lease.read((db) => findStepOutput(db, disk, file.seq));
    if (stored && (stored.recipe === recipe || keeps?.(stored))) return stored;
    if ('bytes' in content) checkBytes(content.bytes, file);
    const { id, name, size, sha256 } = file;
    const output = await run(
      { id, name, size, sha256, content, isNameFinal: file.originalName !== null },
      this.lease.cutOff,
    );
    // If this fails, the commit may still have taken place. Housekeeping removes a file that no row names.
    await this.#store({ ...output, fileSeq: file.seq, recipe });
    const { staged, ...facts } = output;
    return { ...facts, size: staged.size, sha256: staged.sha256, content: contentOf(disk, staged) as Content };
  }
}
