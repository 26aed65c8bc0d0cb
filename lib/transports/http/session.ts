import type { Readable } from 'node:stream';
import type { HttpSettings } from '@/lib/model/port-types/http';
import { TransportError } from '@/lib/model/transport-error';
import { headerOf, isSuccess } from '@/lib/net/http/message';
import { asConnectionFault } from '../shared/faults';
import { payloadChunks } from '../shared/payload-chunks';
import type { ConnectOptions, Delivery, OutgoingFile, Sender, Source, SourceFile } from '../transport';
import { dispositionOf, downloadName } from './disposition';
import { Endpoint } from './endpoint';

export class HttpSession implements Sender, Source {
  readonly settleMs = 0;
  readonly #endpoint: Endpoint;
  /** The body of the last listing, until it is fetched. */
  #download: Readable | undefined;

  constructor(
    private readonly settings: HttpSettings,
    { direction, timeoutMs, concurrency }: ConnectOptions,
  ) {
    const url = direction === 'send' ? settings.url : settings.receiveUrl;
    this.#endpoint = new Endpoint(url, settings, { timeoutMs, concurrency });
  }

  get isOpen(): boolean {
    return this.#endpoint.client.isOpen;
  }

  async send({ id, name, size, sha256, content }: OutgoingFile): Promise<Delivery> {
    const reply = await this.#endpoint.request({
      method: this.settings.method,
      name,
      headers: {
        'idempotency-key': id,
        'content-type': 'application/octet-stream',
        'content-disposition': dispositionOf(name),
      },
      body: 'bytes' in content ? content.bytes : { size, chunks: () => payloadChunks(content, { size, sha256 }) },
    });
    if (!isSuccess(reply.status)) throw this.#endpoint.refusal(reply, true);
    const delivery: Delivery = {
      location: this.#endpoint.locationOf(name),
      reply: `${reply.status} ${this.#endpoint.textOf(reply)}`.trim(),
    };
    if (reply.wasRepeated) delivery.wasRepeated = true;
    return delivery;
  }

  async *list(): AsyncGenerator<SourceFile[]> {
    this.#download?.destroy();
    const reply = await this.#endpoint.request({ method: 'GET', streams: true }).catch(asConnectionFault);
    if (reply.status === 204 || reply.status === 304) {
      reply.stream?.resume();
      return;
    }
    if (!reply.stream) throw this.#endpoint.refusal(reply, false);
    this.#download = reply.stream;
    const name = downloadName(headerOf(reply, 'content-disposition'), new URL(this.settings.receiveUrl));
    const length = headerOf(reply, 'content-length');
    yield [
      {
        name,
        key: '',
        version: null,
        size: length === undefined ? null : Number(length),
        modifiedAt: null,
        precisionMs: 0,
      },
    ];
  }

  async *fetch(): AsyncGenerator<Buffer> {
    const download = this.#download;
    this.#download = undefined;
    if (!download) throw new TransportError({ code: 'source-changed', host: this.#endpoint.client.host });
    yield* download;
  }

  close(): void {
    this.#endpoint.close();
  }
}
