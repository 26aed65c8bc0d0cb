import { structureLimits } from '@/lib/as2/limits';
import type { HttpSettings } from '@/lib/model/port-types/http';
import { headerOf, isSuccess } from '@/lib/net/http/message';
import { Endpoint } from '../http/endpoint';
import { payloadChunks } from '../shared/payload-chunks';
import type { ConnectOptions, Delivery, OutgoingFile, Sender } from '../transport';

/** Every message goes to the same URL, so these say nothing about the file. */
const portStatuses = [403, 404, 405];
const largeBytes = 64 * 1024 ** 2;
/** The partner is silent while it decrypts and verifies. A large message is given time for that at this pace. */
const slowestBytesPerMs = 20_000;

/** Posts messages that have been built already. Whether the response is a good receipt is for the caller to say. */
export class As2Sender implements Sender {
  readonly #endpoint: Endpoint;
  readonly #forLargeMessages = new Set<Endpoint>();

  constructor(
    private readonly settings: HttpSettings,
    private readonly options: ConnectOptions,
  ) {
    this.#endpoint = new Endpoint(settings.url, settings, options);
  }

  get isOpen(): boolean {
    return this.#endpoint.client.isOpen;
  }

  async send(message: OutgoingFile): Promise<Delivery> {
    if (message.size < largeBytes || !this.isOpen) return post(this.#endpoint, message);
    const timeoutMs = this.options.timeoutMs + message.size / slowestBytesPerMs;
    const endpoint = new Endpoint(this.settings.url, this.settings, { ...this.options, timeoutMs });
    this.#forLargeMessages.add(endpoint);
    return post(endpoint, message).finally(() => {
      this.#forLargeMessages.delete(endpoint);
      endpoint.close();
    });
  }

  close(): void {
    for (const endpoint of [this.#endpoint, ...this.#forLargeMessages]) endpoint.close();
  }
}

async function post(endpoint: Endpoint, { headers, size, sha256, content }: OutgoingFile): Promise<Delivery> {
  const reply = await endpoint.request({
    method: 'POST',
    headers,
    body: 'bytes' in content ? content.bytes : { size, chunks: () => payloadChunks(content, { size, sha256 }) },
    replyBytes: structureLimits.receiptBytes,
    needsBody: ({ status }) => isSuccess(status),
  });
  const isMultipart = /^multipart\//i.test(headerOf(reply, 'content-type') ?? '');
  if (!isSuccess(reply.status)) throw endpoint.refusal(reply, !portStatuses.includes(reply.status));
  return {
    location: endpoint.locationOf(''),
    reply: `${reply.status} ${isMultipart ? '' : endpoint.textOf(reply)}`.trim(),
    wasRepeated: reply.wasRepeated,
    response: {
      status: reply.status,
      headers: Object.fromEntries(Object.keys(reply.headers).map((name) => [name, headerOf(reply, name)])),
      body: reply.body,
    },
  };
}
