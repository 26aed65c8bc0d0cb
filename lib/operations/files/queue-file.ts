import { type Arrival, enqueueFiles, type FileRow, findQueue } from '@/db/queue/enqueue';
import { batched } from '@/db/store/batch';
import type { Store } from '@/db/store/store';
import type { Wait } from '@/lib/backoff/waiting';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { fileView, readWaits } from './file-view';

type Enqueue = (arrival: Arrival) => Promise<{ file: FileRow; isRepeat: boolean; wait: Wait | undefined }>;

/** A port's way in, which lasts while it has uploads. They share their commits, and all that a commit looks up. */
type Intake = { enqueue: Enqueue; uploads: number };

/** Reading this much in vain costs less than asking first whether a port that is taking files still does. */
const smallUploadBytes = 64 * 1024;

const intakesByStore = new WeakMap<Store, Map<string, Intake>>();

function intakesOf(store: Store): Map<string, Intake> {
  const intakes = intakesByStore.get(store) ?? new Map();
  intakesByStore.set(store, intakes);
  return intakes;
}

function enqueueOn(store: Store, portId: string): Enqueue {
  return batched(store.write, async (tx, arrivals: Arrival[]) => {
    const answers = await enqueueFiles(tx, portId, arrivals);
    const files = answers.map(({ file }) => file);
    const waits = await readWaits(tx, files, tx.now);
    return answers.map(({ file, isRepeat }) => ({ file, isRepeat, wait: waits.get(file.seq) }));
  });
}

/** A body that fails, or is not as long as was announced, is the sender's fault and not ours. */
async function* whole(body: AsyncIterable<Uint8Array>, announcedBytes: number | undefined): AsyncIterable<Uint8Array> {
  let bytes = 0;
  try {
    for await (const chunk of body) {
      bytes += chunk.length;
      yield chunk;
    }
  } catch (error) {
    throw error instanceof Problem ? error : new Problem('invalid', 'upload-broken');
  }
  if (bytes !== (announcedBytes ?? bytes)) throw new Problem('invalid', 'upload-broken');
}

export const queueFile: Handler<'queueFile'> = async ({ store, by, words }, input) => {
  const { portId, name, body, size, idempotencyKey } = input;
  const intakes = intakesOf(store);
  if (!intakes.has(portId) || (size ?? Infinity) > smallUploadBytes) {
    const queue = await findQueue(store.read, portId);
    if (queue instanceof Problem) throw queue;
  }
  const intake = intakes.get(portId) ?? { enqueue: enqueueOn(store, portId), uploads: 0 };
  intakes.set(portId, intake);
  intake.uploads += 1;
  try {
    const content = await store.disk.stage(whole(body, size), size);
    const { file, isRepeat, wait } = await intake
      .enqueue({ name, content, by, idempotencyKey })
      .catch(async (error) => {
        await store.disk.discard(content);
        throw error;
      });
    if (isRepeat) await store.disk.discard(content);
    return fileView(file, wait, words);
  } finally {
    intake.uploads -= 1;
    if (intake.uploads === 0) intakes.delete(portId);
  }
};
