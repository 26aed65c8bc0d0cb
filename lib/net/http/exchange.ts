import { Readable } from 'node:stream';
import type { Dispatcher } from 'undici';
import type { Cause } from '@/lib/model/cause';
import { TransportError } from '@/lib/model/transport-error';
import { networkCause } from '../network-cause';
import { Pace } from '../pace';
import { watchSendQueue } from '../send-queue';
import { dialCause } from '../sockets';
import { Watchdog } from '../watchdog';
import type { HttpConnection } from './connection';
import { type HttpReply, type HttpRequest, isSuccess, LinkError, type Progress } from './message';

type Controller = Dispatcher.DispatchController;

type ExchangeOptions = {
  host: string;
  timeoutMs: number;
  /** Called once, when the connection is no longer in use. */
  onEnd(isReusable: boolean): void;
};

const noBytes = Buffer.alloc(0);
const streamBufferBytes = 256 * 1024;
/** How long the text after a status is waited for, where it is only for the record. */
const replyTextMs = 1000;

/** One request and its reply. It is undici's handler itself, which spares each file a stream and a signal. */
export class Exchange implements Dispatcher.DispatchHandler {
  readonly reply: Promise<HttpReply>;
  #resolve!: (reply: HttpReply) => void;
  #reject!: (error: unknown) => void;
  #progress: Progress = 'connecting';
  #wasReused = false;
  #hasEnded = false;
  #answer: HttpReply | undefined;
  #keptBytes = 0;
  #stopWatchingQueue: (() => void) | undefined;
  #textTimer: NodeJS.Timeout | undefined;
  readonly #pace: Pace;
  readonly #kept: Buffer[] = [];
  readonly #watchdog: Watchdog;

  constructor(
    private readonly connection: HttpConnection,
    private readonly request: HttpRequest,
    private readonly options: ExchangeOptions,
  ) {
    this.reply = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    this.#pace = new Pace(options.timeoutMs);
    this.#watchdog = new Watchdog(options.timeoutMs, () =>
      this.fail({
        code: 'timeout',
        host: options.host,
        ...(this.#pace.hasBytesSinceProgress && { httpReason: 'too-slow' }),
      }),
    );
  }

  start(): Promise<HttpReply> {
    const { method, path, headers, body } = this.request;
    this.#watchdog.begin();
    const content =
      body === undefined || Buffer.isBuffer(body)
        ? { headers, body }
        : {
            headers: [...headers, 'content-length', String(body.size)],
            body: this.#watched(body) as unknown as Readable,
          };
    // Unless told not to, undici closes the socket after a HEAD.
    this.connection.dispatch({ method, path, reset: method === 'HEAD' ? false : undefined, ...content }, this);
    return this.reply;
  }

  fail(seen: Cause): void {
    const cause = dialCause(this.connection.socket, seen);
    if (!this.#end(false)) return;
    const error = new LinkError(cause, this.#progress, this.#wasReused);
    if (this.#answer?.stream) this.#answer.stream.destroy(error);
    // The status is the partner's verdict, whatever becomes of the text after it.
    else if (this.#answer) this.#finish(this.#answer, true);
    else this.#reject(error);
  }

  onRequestStart(): void {
    const { body } = this.request;
    this.#progress = body === undefined || Buffer.isBuffer(body) || body.size === 0 ? 'sent' : 'sending';
    this.#wasReused = this.connection.hasBeenAnswered;
    this.connection.interimFilter?.watchNextReply(() => this.#onKeepAlive());
    this.#watchdog.progress();
  }

  onResponseStart(controller: Controller, status: number, headers: HttpReply['headers']): void {
    if (status < 200) {
      this.#onKeepAlive();
      return;
    }
    this.#watchdog.progress();
    // Whichever way undici came by these headers, the body must pass untouched.
    this.connection.interimFilter?.stop();
    if (isSuccess(status) && this.#progress === 'sending') {
      this.fail({ code: 'incomplete', host: this.options.host, httpStatus: status });
      return;
    }
    this.#progress = 'answered';
    this.#answer = { status, headers, body: noBytes, isCut: false };
    const isOnlyText = this.request.needsBody || (this.request.streams && !isSuccess(status));
    if (isOnlyText)
      this.#textTimer = setTimeout(
        (answer) => setImmediate(() => this.#stopWaitingForText(answer)),
        replyTextMs,
        this.#answer,
      );
    if (!this.request.streams || !isSuccess(status)) return;
    this.#answer.stream = this.#streamFrom(controller);
    this.#resolve(this.#answer);
  }

  onResponseData(controller: Controller, chunk: Buffer): void {
    if (!this.#answer || this.#hasEnded) return;
    if (!this.#textTimer && this.#pace.countBytes(chunk.length)) this.#watchdog.progress();
    else if (this.request.sendsKeepAlives) this.#onKeepAlive();
    if (this.#answer.stream) {
      if (this.#answer.stream.push(chunk) || controller.paused) return;
      // Time that our reader takes is not the partner's silence.
      controller.pause();
      this.#watchdog.end();
      return;
    }
    this.#kept.push(chunk);
    this.#keptBytes += chunk.length;
    if (this.#keptBytes > this.request.replyBytes && this.#end(false)) this.#finish(this.#answer, true);
  }

  onResponseEnd(): void {
    if (!this.#answer || !this.#end(true)) return;
    if (this.#answer.stream) this.#answer.stream.push(null);
    else this.#finish(this.#answer, false);
  }

  onResponseError(_: Controller, error: Error): void {
    const { host } = this.options;
    if (error instanceof TransportError) {
      this.fail(error.cause);
      return;
    }
    const isNotHttp = !this.#answer && (error.name === 'HTTPParserError' || error.name === 'HeadersOverflowError');
    this.fail(isNotHttp ? { code: 'protocol', host, detail: error.message } : networkCause(error, host));
  }

  #onKeepAlive(): void {
    if (this.#pace.countKeepAlive()) this.#watchdog.progress();
  }

  #stopWaitingForText(answer: HttpReply): void {
    const isNeeded = this.request.needsBody?.({ ...answer, body: Buffer.concat(this.#kept) });
    if (!isNeeded && this.#end(false)) this.#finish(answer, true);
  }

  async *#watched(body: { size: number; chunks(): AsyncIterable<Buffer> }): AsyncGenerator<Buffer> {
    const onProgress = (): void => this.#watchdog.progress();
    if (!this.#hasEnded)
      this.#stopWatchingQueue = watchSendQueue(() => this.connection.socket, this.options.timeoutMs, onProgress);
    let leftBytes = body.size;
    let last: Buffer | undefined;
    try {
      for await (const chunk of body.chunks()) {
        if (this.#hasEnded) return;
        leftBytes -= chunk.length;
        // It waits until our file is closed: undici drops a socket whose reply comes before the body's end.
        if (leftBytes === 0) last = chunk;
        else yield chunk;
        this.#watchdog.progress();
      }
      if (!last || this.#hasEnded) return;
      if (this.#progress === 'sending') this.#progress = 'sent';
      yield last;
      this.#watchdog.progress();
    } catch (ourError) {
      if (this.#end(false)) this.#reject(ourError);
    }
  }

  #streamFrom(controller: Controller): Readable {
    const stream = new Readable({
      highWaterMark: streamBufferBytes,
      read: () => {
        if (!controller.paused || this.#hasEnded) return;
        this.#watchdog.begin();
        controller.resume();
      },
      destroy: (error, done) => {
        this.#end(false);
        done(error);
      },
    });
    // The link may fail before anyone reads. The reader gets the error when it starts.
    return stream.on('error', () => {});
  }

  #finish(answer: HttpReply, isCut: boolean): void {
    if (this.#keptBytes > 0)
      answer.body = Buffer.concat(this.#kept, Math.min(this.#keptBytes, this.request.replyBytes));
    answer.isCut = isCut;
    this.#resolve(answer);
  }

  /** False if it had ended already. */
  #end(isReusable: boolean): boolean {
    if (this.#hasEnded) return false;
    this.#hasEnded = true;
    this.#watchdog.stop();
    clearTimeout(this.#textTimer);
    this.#stopWatchingQueue?.();
    this.options.onEnd(isReusable);
    return true;
  }
}
