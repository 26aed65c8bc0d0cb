import type { HttpSettings } from '@/lib/model/port-types/http';
import { TransportError } from '@/lib/model/transport-error';
import { asConnectionFault } from '../shared/faults';
import type { ConnectOptions, Source, SourceFile } from '../transport';
import { Download } from './download';
import { Endpoint } from './endpoint';

/** A URL that offers one file at a time. One GET serves the listing and the fetch. */
export class HttpSource implements Source {
  readonly settleMs = 0;
  readonly #endpoint: Endpoint;
  #download: Download | undefined;
  /** The body of the last listing, until it is fetched. */
  #chunks: AsyncIterable<Buffer> | undefined;

  constructor(
    private readonly settings: HttpSettings,
    private readonly options: ConnectOptions,
  ) {
    this.#endpoint = new Endpoint(settings.receiveUrl, settings, { timeoutMs: options.timeoutMs, concurrency: 1 });
  }

  get isOpen(): boolean {
    return this.#endpoint.client.isOpen;
  }

  async *list(): AsyncGenerator<SourceFile[]> {
    this.#endDownload();
    this.#download = new Download(this.#endpoint, this.settings, this.options.timeoutMs);
    const offer = await this.#download.start().catch((error) => {
      this.#endDownload();
      return asConnectionFault(error);
    });
    if (!offer) return this.#endDownload();
    this.#chunks = offer.chunks;
    yield [{ name: offer.name, key: '', version: null, size: offer.size, modifiedAt: null, precisionMs: 0 }];
  }

  async *fetch(): AsyncGenerator<Buffer> {
    const [download, chunks] = [this.#download, this.#chunks];
    this.#chunks = undefined;
    if (!chunks) throw new TransportError({ code: 'source-changed', host: this.#endpoint.client.host });
    try {
      yield* chunks;
    } finally {
      download?.close();
    }
  }

  close(): void {
    this.#endpoint.close();
    this.#endDownload();
  }

  #endDownload(): void {
    this.#download?.close();
    this.#chunks = undefined;
  }
}
