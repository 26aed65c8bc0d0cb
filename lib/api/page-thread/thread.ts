import type { Duplex } from 'node:stream';
import { deserialize } from 'node:v8';
import { MessageChannel, Worker } from 'node:worker_threads';
import { withoutQuery } from '@/db/store/errors';
import { cookieCaller } from '../callers';
import type { ApiServices } from '../exchange';
import type { FromThread, Question, ThreadOptions, ToThread } from './messages';
import { portSocket } from './port-socket';

/** The main thread's side of the thread that runs Next. */
export class PageThread {
  hasEnded = false;
  /** False if Next could not be loaded. */
  readonly isReady: Promise<boolean>;
  readonly #worker: Worker;

  constructor(
    private readonly services: ApiServices,
    workerData: ThreadOptions,
  ) {
    // V8 lets garbage pile up in proportion to these limits, and pages keep little alive.
    const resourceLimits = { maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 512 };
    this.#worker = new Worker(new URL('page-thread.mjs', import.meta.url), { workerData, resourceLimits });
    this.isReady = new Promise((settle) => {
      this.#worker.on('error', services.onFault).on('exit', () => {
        this.hasEnded = true;
        settle(false);
      });
      this.#worker.on('message', (message: FromThread) => {
        if (message.kind === 'ready') settle(true);
        else if (message.kind === 'question') void this.#answer(message.id, message.question);
        else if (message.kind === 'fault') services.onFault(message.error);
        else console[message.kind]('%s', message.text);
      });
    });
  }

  /** A connection to Next's HTTP server. */
  connect(): Duplex {
    const { port1, port2 } = new MessageChannel();
    this.#worker.postMessage({ kind: 'connection', port: port2 } satisfies ToThread, [port2]);
    return portSocket(port1);
  }

  async #answer(id: number, bytes: Uint8Array): Promise<void> {
    const { call, store } = this.services;
    try {
      const question: Question = deserialize(bytes);
      const value = await (question.kind === 'call'
        ? call(question.name, question.caller, question.input as never)
        : cookieCaller(store, new Headers(question.headers)));
      this.#worker.postMessage({ kind: 'answer', id, value } satisfies ToThread);
    } catch (error) {
      this.#worker.postMessage({ kind: 'failure', id, message: String(withoutQuery(error)) } satisfies ToThread);
    }
  }
}
