import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { ContentDamaged } from '@/lib/disk/checked-content';
import { streamFrugally } from '@/lib/disk/garbage';
import { Budget } from '@/lib/model/budget';
import { keyFault } from '../steps/port-keys';
import { FileRejected } from '../steps/step';
import type { Failure, Job, Reply, Request } from './jobs';

const idleMs = 30_000;
const largeBytes = 1024 ** 2;
/** Bounds memory. Small files have places of their own, so that they never wait for a large one. */
const places = { small: new Budget(16), large: new Budget(2) };

function startThread(): Worker {
  // A small young generation is collected often, and spent buffers go with it.
  const options = { resourceLimits: { maxYoungGenerationSizeMb: 6 } };
  if (!import.meta.url.endsWith('.ts')) return new Worker(new URL('pgp-worker.mjs', import.meta.url), options);
  const source = JSON.stringify(fileURLToPath(new URL('worker/main.ts', import.meta.url)));
  return new Worker(`require('tsx/cjs'); require(${source});`, { ...options, eval: true });
}

function errorOf(failure: Failure): Error {
  if (failure.kind === 'damaged') return new ContentDamaged();
  if (failure.kind === 'other') return Object.assign(new Error(failure.message), { code: failure.code });
  return failure.kind === 'key' ? keyFault(failure.cause) : new FileRejected(failure.cause);
}

/** The thread that does all PGP work, so that pages stay quick. It ends when idle, and gives its memory back. */
class PgpThread {
  isOver = false;
  readonly #worker = startThread();
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  readonly #idle = setTimeout(() => this.#jobs === 0 && this.#end('The PGP worker was idle'), idleMs).unref();
  #jobs = 0;
  #lastId = 0;

  constructor() {
    this.#worker.on('message', (reply: Reply) => this.#waiting.get(reply.id)?.(reply));
    this.#worker.on('error', (error) => this.#end(String(error)));
    this.#worker.on('exit', () => this.#end('The PGP worker has ended')).on('exit', streamFrugally());
  }

  #end(message: string): void {
    this.isOver = true;
    void this.#worker.terminate();
    for (const [id, answer] of this.#waiting) answer({ id, failure: { kind: 'other', message } });
  }

  #ask(request: Request): Promise<Reply> {
    if (this.isOver)
      return Promise.resolve({ ...request, failure: { kind: 'other', message: 'The PGP worker has ended' } });
    this.#worker.postMessage(request);
    return new Promise((resolve) => this.#waiting.set(request.id, resolve));
  }

  async *run(job: Job): AsyncGenerator<Uint8Array> {
    const id = ++this.#lastId;
    let isLast = false;
    if (this.#jobs++ === 0) this.#worker.ref();
    try {
      for (let next = this.#ask({ id, action: job }); !isLast; ) {
        const reply = await next;
        if ('failure' in reply) throw errorOf(reply.failure);
        ({ isLast } = reply);
        // The worker makes the next block while this one is stored.
        if (!isLast) next = this.#ask({ id, action: 'next' });
        yield reply.bytes;
      }
    } finally {
      this.#waiting.delete(id);
      if (!isLast) this.#worker.postMessage({ id, action: 'cancel' } satisfies Request);
      if (--this.#jobs === 0) this.#worker.unref();
      this.#idle.refresh();
    }
  }
}

let current: PgpThread | undefined;

function thread(): PgpThread {
  if (!current || current.isOver) current = new PgpThread();
  return current;
}

/** Throws the port's fault if a key cannot do its job now. */
export async function checkInWorker(job: Job): Promise<void> {
  for await (const _ of thread().run(job));
}

/** Decrypted bytes are unchecked until the last has come without an error. */
export async function* runInWorker(job: Required<Job>): AsyncGenerator<Uint8Array> {
  const budget = places[job.file.size > largeBytes ? 'large' : 'small'];
  await budget.take(1);
  try {
    yield* thread().run(job);
  } finally {
    budget.give(1);
  }
}
