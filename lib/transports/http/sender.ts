import iconv from 'iconv-lite';
import type { HttpSettings } from '@/lib/model/port-types/http';
import { TransportError } from '@/lib/model/transport-error';
import { type HttpReply, headerOf, isSuccess } from '@/lib/net/http/message';
import type { ConnectOptions, Delivery, OutgoingFile, Sender } from '../transport';
import { Endpoint } from './endpoint';
import { anyBytes, formUpload, rawUpload, type Upload } from './request-body';
import { isPage, pageBytes, refuseSignInPage } from './sign-in-page';

/** One request for each file. */
export class HttpSender implements Sender {
  readonly #endpoint: Endpoint;
  readonly #uploadOf: (file: OutgoingFile) => Upload = rawUpload;

  constructor(
    private readonly settings: HttpSettings,
    { timeoutMs, concurrency }: ConnectOptions,
  ) {
    const headers = { ...settings.headers };
    if (settings.body === 'multipart') {
      // The request's own type holds the boundary, so the port's describes the file in the form.
      const typeHeader = Object.keys(headers).find((name) => name.toLowerCase() === 'content-type') ?? '';
      const fileType = headers[typeHeader]?.replace(/^multipart\/.*/i, '') || anyBytes;
      delete headers[typeHeader];
      this.#uploadOf = (file) => formUpload(file, settings.formField, fileType);
    }
    this.#endpoint = new Endpoint(settings.url, { ...settings, headers }, { timeoutMs, concurrency });
  }

  get isOpen(): boolean {
    return this.#endpoint.client.isOpen;
  }

  async send(file: OutgoingFile): Promise<Delivery> {
    const { method, successText } = this.settings;
    const { headers, body } = this.#uploadOf(file);
    const reply = await this.#endpoint.request({
      method,
      name: file.name,
      headers,
      body,
      replyBytes: pageBytes,
      needsBody: (begun) => isSuccess(begun.status) && (successText !== '' || isPage(begun, begun.body)),
    });
    if (!isSuccess(reply.status)) throw this.#endpoint.refusal(reply, true);
    refuseSignInPage(reply, reply.body, this.#endpoint.client.host);
    if (successText) this.#requireText(reply, successText);
    const delivery: Delivery = {
      location: this.#endpoint.locationOf(file.name),
      reply: `${reply.status} ${this.#endpoint.textOf(reply)}`.trim(),
    };
    if (reply.wasRepeated) delivery.wasRepeated = true;
    return delivery;
  }

  close(): void {
    this.#endpoint.close();
  }

  #requireText(reply: HttpReply, text: string): void {
    const charset = /charset="?([\w-]+)/i.exec(headerOf(reply, 'content-type') ?? '')?.[1] ?? '';
    if (
      reply.body.includes(text) ||
      (iconv.encodingExists(charset) && iconv.decode(reply.body, charset).includes(text))
    )
      return;
    const { host } = this.#endpoint.client;
    const detail = this.#endpoint.textOf(reply);
    throw new TransportError(
      { code: 'rejected', httpReason: 'no-success-text', host, httpStatus: reply.status, detail },
      { mayHaveLanded: reply.isCut || reply.wasRepeated },
    );
  }
}
