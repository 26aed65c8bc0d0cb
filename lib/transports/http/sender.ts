import type { HttpSettings } from '@/lib/model/port-types/http';
import { isSuccess } from '@/lib/net/http/message';
import { payloadChunks } from '../shared/payload-chunks';
import type { ConnectOptions, Delivery, OutgoingFile, Sender } from '../transport';
import { dispositionOf } from './disposition';
import { Endpoint } from './endpoint';
import { isPage, pageBytes, refuseSignInPage } from './sign-in-page';

/** One request for each file. */
export class HttpSender implements Sender {
  readonly #endpoint: Endpoint;

  constructor(
    private readonly settings: HttpSettings,
    { timeoutMs, concurrency }: ConnectOptions,
  ) {
    this.#endpoint = new Endpoint(settings.url, settings, { timeoutMs, concurrency });
  }

  get isOpen(): boolean {
    return this.#endpoint.client.isOpen;
  }

  async send(file: OutgoingFile): Promise<Delivery> {
    const { id, name, size, content } = file;
    const reply = await this.#endpoint.request({
      method: this.settings.method,
      name,
      headers: {
        'idempotency-key': id,
        'content-type': 'application/octet-stream',
        'content-disposition': dispositionOf(name),
      },
      body: 'bytes' in content ? content.bytes : { size, chunks: () => payloadChunks(content, file) },
      replyBytes: pageBytes,
      needsBody: (begun) => isSuccess(begun.status) && isPage(begun, begun.body),
    });
    if (!isSuccess(reply.status)) throw this.#endpoint.refusal(reply, true);
    refuseSignInPage(reply, reply.body, this.#endpoint.client.host);
    const delivery: Delivery = {
      location: this.#endpoint.locationOf(name),
      reply: `${reply.status} ${this.#endpoint.textOf(reply)}`.trim(),
    };
    if (reply.wasRepeated) delivery.wasRepeated = true;
    return delivery;
  }

  close(): void {
    this.#endpoint.close();
  }
}
