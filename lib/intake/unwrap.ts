import type { PayloadDisk, Staged } from '@/db/payloads/disk';
import { type Content, contentOf } from '@/db/payloads/rows';
import type { StoredPort } from '@/db/ports/load';
import type { Store } from '@/db/store/store';
import type { Cause } from '@/lib/model/cause';
import { TransportError } from '@/lib/model/transport-error';
import { openSteps, type Steps } from './steps';
import { FileRejected } from './steps/step';

type Arrived = { name: string; content: Staged };
/** With a `rejection`, it is the file as it came. */
export type Unwrapped = Arrived & { rejection?: Cause };

/** Takes a file that has come in through the port's steps. Contents that it does not answer with are discarded. */
export async function unwrap(disk: PayloadDisk, steps: Steps, file: Arrived, signal?: AbortSignal): Promise<Unwrapped> {
  const { name, content } = file;
  const input = {
    id: '',
    name,
    size: content.size,
    sha256: content.sha256,
    content: contentOf(disk, content) as Content,
  };
  try {
    const output = await steps.run(input, signal);
    await disk.discard(content);
    return { name: output.name, content: output.staged };
  } catch (error) {
    if (error instanceof FileRejected) return { name, content, rejection: error.cause };
    await disk.discard(content);
    throw error;
  }
}

/** The steps for files that no receive cycle brings, or why none could pass them. */
export async function receiveSteps(store: Store, port: StoredPort | undefined): Promise<Steps | Cause | null> {
  if (!port) return null;
  return openSteps(store, port, 'receive').catch((error) => {
    if (error instanceof TransportError) return error.cause;
    throw error;
  });
}

/** A file that was pushed to us has no source to wait at. So it is kept as it came, even if our own key is at fault. */
export async function unwrapPushed(
  store: Store,
  port: StoredPort | undefined,
  { name, content }: Arrived,
): Promise<Unwrapped> {
  const steps = await receiveSteps(store, port);
  if (!steps) return { name, content };
  return 'code' in steps ? { name, content, rejection: steps } : unwrap(store.disk, steps, { name, content });
}
