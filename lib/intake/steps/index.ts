import { hash } from 'node:crypto';
import type { PayloadDisk, Staged, Storage } from '@/db/payloads/disk';
import { type Content, contentOf } from '@/db/payloads/rows';
import type { StoredPort } from '@/db/ports/load';
import type { Store } from '@/db/store/store';
import type { Direction } from '@/lib/model/port';
import { openAs2Send } from '../as2/step';
import { openPgpReceive, openPgpSend } from '../pgp/steps';
import type { OpenStep, Step, StepFile } from './step';

/** In the order in which a file passes them. */
const openers: Record<Direction, OpenStep[]> = { send: [openPgpSend, openAs2Send], receive: [openPgpReceive] };

type StepsOutput = { name: string; staged: Staged; notes: Record<string, unknown> };

export type Steps = {
  recipe: string;
  /** The output is whole and on disk. If a step fails, nothing of it is left. */
  run(file: StepFile, signal?: AbortSignal): Promise<StepsOutput>;
};

async function* untilAborted(body: AsyncIterable<Uint8Array>, signal?: AbortSignal): AsyncIterable<Uint8Array> {
  for await (const chunk of body) {
    signal?.throwIfAborted();
    yield chunk;
  }
}

async function runSteps(
  disk: PayloadDisk,
  storage: Storage,
  steps: Step[],
  file: StepFile,
  signal?: AbortSignal,
): Promise<StepsOutput> {
  const notes: StepsOutput['notes'] = {};
  let staged: Staged | undefined;
  for (const step of steps) {
    const earlier = staged;
    try {
      const { body, name, note } = await step.run(file);
      staged = await disk.stage(untilAborted(body, signal), 0, { room: storage });
      if (note) notes[step.name] = note();
      file = {
        id: file.id,
        name,
        size: staged.size,
        sha256: staged.sha256,
        content: contentOf(disk, staged) as Content,
      };
    } finally {
      if (earlier) await disk.discard(earlier);
    }
  }
  return { name: file.name, staged: staged as Staged, notes };
}

/** Null for a port whose files pass as they are. */
export async function openSteps(store: Store, port: StoredPort, direction: Direction): Promise<Steps | null> {
  const steps: Step[] = [];
  for (const open of openers[direction]) {
    const step = await open(store, port);
    if (step) steps.push(step);
  }
  if (steps.length === 0) return null;
  const recipe = hash('sha256', JSON.stringify(steps.map(({ name, recipe }) => [name, recipe])), 'base64');
  const { storage } = await store.settings();
  // A file that was taken must be able to go: its output may be past the size limit, and may use half of the reserve.
  const room = direction === 'send' ? { maxFileBytes: Infinity, minFreeBytes: storage.minFreeBytes / 2 } : storage;
  return { recipe, run: (file, signal) => runSteps(store.disk, room, steps, file, signal) };
}
