import './compression';
import { type MessagePort, parentPort } from 'node:worker_threads';
import type { Job, Reply, Request } from '../jobs';
import { decryptFile } from './decrypt';
import { encryptFile } from './encrypt';
import { failureOf } from './failure';
import { countGarbage } from './garbage';
import { JobInput } from './input';
import { checkKeys } from './keys';

const blockBytes = 256 * 1024;
const parent = parentPort as MessagePort;
const outputs = new Map<number, AsyncGenerator<Uint8Array>>();

async function* outputOf({ setup, now, file }: Job): AsyncGenerator<Uint8Array> {
  if (!file) return checkKeys(setup, now);
  const input = new JobInput(file);
  try {
    yield* setup.direction === 'send' ? encryptFile(setup, input, now) : decryptFile(setup, input, now);
  } catch (error) {
    throw input.failure ?? error;
  } finally {
    input.close();
  }
}

async function nextBlock(output: AsyncGenerator<Uint8Array>): Promise<{ bytes: Uint8Array; isLast: boolean }> {
  const chunks: Uint8Array[] = [];
  let [size, isLast] = [0, false];
  while (size < blockBytes && !isLast) {
    const { done, value } = await output.next();
    if (done) isLast = true;
    else {
      chunks.push(value);
      size += value.length;
    }
  }
  return { bytes: Buffer.concat(chunks, size), isLast };
}

async function answer({ id, action }: Request): Promise<void> {
  if (typeof action === 'object') outputs.set(id, outputOf(action));
  const output = outputs.get(id);
  if (!output) return;
  if (action === 'cancel') {
    outputs.delete(id);
    return void (await output.return(undefined));
  }
  try {
    const block = await nextBlock(output);
    countGarbage(block.bytes.length);
    if (block.isLast) outputs.delete(id);
    // Copied and not handed over, so that it takes memory that the main thread's downloads also use.
    parent.postMessage({ id, ...block } satisfies Reply);
  } catch (error) {
    outputs.delete(id);
    parent.postMessage({ id, failure: failureOf(error) } satisfies Reply);
  }
}

parent.on('message', answer);
// When a stream fails, the library's streams beside it fail too, with nobody waiting. The job itself reports the error.
process.on('unhandledRejection', () => {});
