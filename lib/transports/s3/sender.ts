import { type HttpReply, isSuccess, LinkError } from '@/lib/net/http/message';
import { asConnectionFault } from '../shared/faults';
import { candidateNames } from '../shared/names';
import { beginsFile } from '../shared/same-bytes';
import type { Delivery, OutgoingFile } from '../transport';
import { bodyOf } from './body';
import { type Bucket, etagOf } from './bucket';
import { putInParts } from './multipart';

const multipartFromBytes = 32 * 1024 ** 2;

/** An object appears only when whole, so S3 needs no temporary names. */
export class Sender {
  /** Some stores ignore `If-None-Match`, so names are looked up first until this one has been seen to obey it. */
  #obeysConditions: boolean;
  /** Whether the last object whose size was checked was whole. Then a small one's matching ETag is proof enough. */
  #keepsWholeFiles = false;
  /** The keys that files in flight are about to take. */
  readonly #claims = new Set<string>();

  constructor(
    private readonly bucket: Bucket,
    private readonly prefix: string,
  ) {
    this.#obeysConditions = bucket.settings.endpoint === '';
  }

  async send(file: OutgoingFile): Promise<Delivery> {
    const { ifExists } = this.bucket.settings;
    for (const name of candidateNames(file, ifExists)) {
      const key = this.prefix + name;
      if (this.#claims.has(key) && ifExists !== 'overwrite') continue;
      this.#claims.add(key);
      const delivery = await this.#sendAs(file, key, ifExists === 'overwrite').finally(() => this.#claims.delete(key));
      if (delivery) return delivery;
    }
    throw this.bucket.error('name-taken', this.prefix + file.name);
  }

  /** Null if the key is taken. */
  async #sendAs(file: OutgoingFile, key: string, overwrites: boolean): Promise<Delivery | null> {
    const { bucket } = this;
    const location = bucket.locationOf(key);
    const isSmall = 'bytes' in file.content;
    if (file.mayHaveLanded || !(overwrites || (isSmall && this.#obeysConditions))) {
      const found = await this.#lookAt(key, file, file.mayHaveLanded).catch(beforeOffer);
      if (found === 'ours') return { location, wasThere: true };
      if (found !== 'free' && !overwrites) return null;
    }

    const { reply, md5 } = await this.#put(file, key, overwrites ? undefined : { 'if-none-match': '*' });
    if (!isSuccess(reply.status)) {
      // A request that went twice may have met its own first copy.
      if (reply.wasRepeated && (await this.#lookAt(key, file, true).catch(() => null)) === 'ours') return { location };
      if (reply.status !== 412) throw bucket.refusal(reply, key);
      this.#obeysConditions ||= md5 !== undefined;
      return null;
    }
    const etag = etagOf(reply);
    if (!(isSmall && this.#keepsWholeFiles && etag === md5)) await this.#checkSize(file, key);
    return { location, reply: etag ? `${reply.status} ETag ${etag}` : String(reply.status) };
  }

  async #put(
    file: OutgoingFile,
    key: string,
    condition?: Record<string, string>,
  ): Promise<{ reply: HttpReply; md5?: string }> {
    if (file.size > multipartFromBytes) return { reply: await putInParts(this.bucket, file, key, condition) };
    const { body, md5 } = await bodyOf(file, 0, file.size);
    const headers = { 'content-type': 'application/octet-stream', 'content-md5': md5.toString('base64') };
    const reply = await this.bucket.request({ method: 'PUT', key, body, sha256: file.sha256, headers, condition });
    return { reply, md5: md5.toString('hex') };
  }

  /** Reads the object only where an earlier try may have put it. */
  async #lookAt(key: string, file: OutgoingFile, compares: boolean): Promise<'free' | 'ours' | 'taken'> {
    const found = await this.bucket.head(key);
    if (found === null || found === 'hidden') return 'free';
    const isOurs =
      compares && found.size === file.size && (await beginsFile(file, file.size, () => this.#download(key)));
    return isOurs ? 'ours' : 'taken';
  }

  async *#download(key: string): AsyncGenerator<Buffer> {
    yield* (await this.bucket.request({ method: 'GET', key, streams: true })).stream ?? [];
  }

  /** The store has confirmed the upload, so only a wrong size counts against it: not a look that fails or finds nothing. */
  async #checkSize(file: OutgoingFile, key: string): Promise<void> {
    const found = await this.bucket.head(key).catch(() => null);
    const size = (found === 'hidden' ? null : found?.size) ?? file.size;
    this.#keepsWholeFiles = size === file.size;
    if (size === file.size) return;
    await this.bucket.request({ method: 'DELETE', key }).catch(() => {});
    throw this.bucket.error('incomplete', key, `${size} / ${file.size}`);
  }
}

function beforeOffer(error: unknown): never {
  if (error instanceof LinkError) asConnectionFault(error);
  throw error;
}
