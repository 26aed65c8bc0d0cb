import type { HttpSettings } from '@/lib/model/port-types/http';
import { TransportError } from '@/lib/model/transport-error';
import { asConnectionFault } from '../shared/faults';
import type { ConnectOptions, Source, SourceFile } from '../transport';
import { Download, type Offer } from './download';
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
    const offer = await this.#start(0).catch(asConnectionFault);
    if (!offer) return;
    const { name, size, rangeVersion } = offer;
    yield [{ name, key: '', version: null, rangeVersion, size, modifiedAt: null, precisionMs: 0 }];
  }

  async *fetch(file: SourceFile, from = 0): AsyncGenerator<Buffer> {
    const mustAskAgain = file.rangeVersion !== undefined && (from > 0 || !this.#chunks);
    if (mustAskAgain && (await this.#start(from))?.rangeVersion !== file.rangeVersion) this.#endDownload();
    const [download, chunks] = [this.#download, this.#chunks];
    this.#chunks = undefined;
    if (!chunks) throw new TransportError({ code: 'source-changed', host: this.#endpoint.client.host });
    try {
      yield* chunks;
    } finally {
      download?.close();
    }
  }

  async #start(from: number): Promise<Offer | null> {
    this.#endDownload();
    this.#download = new Download(this.#endpoint, this.settings, this.options.timeoutMs);
    try {
      const offer = await this.#download.start(from);
      this.#chunks = offer?.chunks;
      return offer;
    } finally {
      if (!this.#chunks) this.#endDownload();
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
