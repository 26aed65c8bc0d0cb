import type { Content } from '@/db/payloads/rows';
import type { StoredPort } from '@/db/ports/load';
import type { Store } from '@/db/store/store';
import type { Cause } from '@/lib/model/cause';

/** A file as it enters a step. A file on disk is checked against `sha256` by whoever reads it. */
export type StepInput = { name: string; size: number; sha256: string; content: Content };

/** `id` is the file's, and is empty for one that is not recorded yet. */
export type StepFile = StepInput & {
  id: string;
  /** A template gave its name, so no step adds an extension. */
  isNameFinal?: boolean;
};

type StepResult = {
  body: AsyncIterable<Uint8Array>;
  name: string;
  /** Called once `body` has ended. Its answer is stored as JSON, and is `notes[step.name]` for the transport. */
  note?(): unknown;
};

/** Turns a file into other bytes: on its way out before the transport, or on its way in before it is recorded. */
export type Step = {
  name: string;
  /** All that decides the output, as JSON and without secrets. A stored output is used only while this is the same. */
  recipe: unknown;
  run(file: StepFile): StepResult | Promise<StepResult>;
};

/**
 * Called once in a cycle. Null if the port does not use the step. What keeps every file from passing, such as a missing
 * or expired key, is thrown as a `TransportError` that is a connection fault.
 */
export type OpenStep = (store: Store, port: StoredPort) => Promise<Step | null>;

/** This very file will never pass the step, however often it is tried. */
export class FileRejected extends Error {
  constructor(override readonly cause: Cause) {
    super(cause.code);
  }
}
