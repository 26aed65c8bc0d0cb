import type { Duplex } from 'node:stream';
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads';
import type { FromThread, Installation, ThreadOptions, ToThread } from './messages';
import { portSocket } from './port-socket';

/** `answer` takes a serialised question, and rejects with an error that a page may see. */
type Server = Installation & { answer(question: Uint8Array): Promise<unknown>; onFault(error: unknown): void };

/** The main thread's side of the thread that runs Next. It imports little, so that Next can load while the server does. */
export class PageThread {
  hasEnded = false;
  readonly #port: MessagePort;
  /** With the error that ended it, if there was one. */
  readonly #ended: Promise<unknown>;
  #isReady: Promise<boolean> | undefined;

  constructor(readonly options: ThreadOptions) {
    // Unlike a worker's own port, this one keeps its messages until it has a listener.
    const { port1, port2: port } = new MessageChannel();
    this.#port = port1;
    // V8 lets garbage pile up in proportion to these limits, and pages keep little alive.
    const resourceLimits = { maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 512 };
    const script = new URL('page-thread.mjs', import.meta.url);
    const worker = new Worker(script, { workerData: { ...options, port }, transferList: [port], resourceLimits });
    this.#ended = new Promise((resolve) => worker.on('error', resolve).on('exit', () => resolve(undefined)));
    void this.#ended.then(() => {
      this.hasEnded = true;
    });
  }

  /** The first call joins it to the server. False if Next could not be loaded. */
  readyFor(server: Server): Promise<boolean> {
    this.#isReady ??= new Promise((settle) => {
      void this.#ended.then((error) => {
        if (error) server.onFault(error);
        settle(false);
      });
      this.#port.on('message', (message: FromThread) => {
        if (message.kind === 'ready') settle(true);
        else if (message.kind === 'question') void this.#answer(message.id, server.answer(message.question));
        else if (message.kind === 'fault') server.onFault(message.error);
        else console[message.kind]('%s', message.text);
      });
      const { ownUrl, sessionCookie } = server;
      this.#port.postMessage({ ownUrl, sessionCookie } satisfies Installation);
    });
    return this.#isReady;
  }

  /** A connection to Next's HTTP server. */
  connect(): Duplex {
    const { port1, port2 } = new MessageChannel();
    this.#port.postMessage({ kind: 'connection', port: port2 } satisfies ToThread, [port2]);
    return portSocket(port1);
  }

  async #answer(id: number, answer: Promise<unknown>): Promise<void> {
    try {
      this.#port.postMessage({ kind: 'answer', id, value: await answer } satisfies ToThread);
    } catch (error) {
      this.#port.postMessage({ kind: 'failure', id, message: String(error) } satisfies ToThread);
    }
  }
}
