import type { As2MessageView } from '@/lib/model/contract/as2';
import { ByteReader, type Chunks, collect, drain, observed } from './byte-reader';
import { oids } from './cms/algorithms';
import { isOid, tags } from './cms/ber';
import { BerStream } from './cms/ber-stream';
import type { Identity } from './cms/certificate';
import { inflated } from './cms/compression';
import { decrypted } from './cms/envelope';
import { Malformed, MessageRefused } from './failure';
import { structureLimits } from './limits';
import { type Digest, digestNamed } from './mic';
import { contentTypeOf, type Headers, readHeaders } from './mime/headers';
import { MultipartReader } from './mime/multipart';
import { decodedBody, fromBase64 } from './mime/transfer-encoding';

export type Layer = As2MessageView['layers'][number];

type Observer = (chunk: Buffer) => void;

export type Visitor<Result> = {
  /** Gives the observer of the signed part. `hint` is the digest that the sender announces. */
  onSigned(hint: Digest | undefined): Observer;
  /** Gives the observer of what an unsigned message's MIC covers, if nothing further in takes its place. */
  onUnsigned?(): Observer;
  /** Must read `content` to its end, or throw. */
  onPayload(headers: Headers, content: AsyncIterable<Buffer>, layers: Layer[]): Promise<Result>;
};

export type LayerOptions = { identities: Identity[]; maxInflatedBytes: number };

/** One answer for all that can go wrong with an envelope, since a difference would tell a stranger about its content. */
export const decryptionFailed = (): MessageRefused =>
  new MessageRefused('decryption-failed', 'The message could not be decrypted.');

/** One pass through a message's layers. It checks no signature, and only finds it. */
export class LayerReader<Result> {
  readonly layers: Layer[] = [];
  signature: Buffer | undefined;
  /** The signed part did not inflate. That is told only once the signature shows that the partner made it so. */
  inflateFailure: MessageRefused | undefined;

  constructor(
    private readonly options: LayerOptions,
    private readonly visitor: Visitor<Result>,
  ) {}

  read(headers: Headers, body: Chunks): Promise<Result> {
    return this.#body(headers, new ByteReader(body));
  }

  #add(layer: Layer): void {
    if (this.layers.includes(layer)) throw new Malformed(`The message is ${layer} twice.`);
    if (layer === 'encrypted' && this.layers.length > 0) throw new Malformed('Encryption must be the outermost layer.');
    this.layers.push(layer);
  }

  async #body(headers: Headers, body: ByteReader, unsigned?: Observer): Promise<Result> {
    const type = contentTypeOf(headers).value;
    if (type === 'multipart/signed') return this.#signed(headers, body);
    if (type === 'application/pkcs7-mime') return this.#cms(headers, body);
    const observer = this.layers.length === 0 ? this.visitor.onUnsigned?.() : unsigned;
    const content = observer ? observed(body.rest(), observer) : body.rest();
    return this.visitor.onPayload(headers, decodedBody(headers, content), this.layers);
  }

  /** An entity inside a layer. */
  async #entity(chunks: Chunks): Promise<Result> {
    const reader = new ByteReader(chunks);
    await reader.fill(structureLimits.headerBytes);
    const start = reader.buffered;
    const headers = await readHeaders(reader);
    const unsigned = this.layers.includes('signed') ? undefined : this.visitor.onUnsigned?.();
    unsigned?.(start.subarray(0, reader.position));
    return this.#body(headers, reader, unsigned);
  }

  async #signed(headers: Headers, body: ByteReader): Promise<Result> {
    this.#add('signed');
    const type = contentTypeOf(headers);
    const parts = await MultipartReader.open(body, type);
    const hint = digestNamed(type.parameters.get('micalg')?.split(',')[0] ?? '');
    const first = new ByteReader(observed(parts.next(), this.visitor.onSigned(hint)));
    const result = await this.#entity(first.rest()).catch(async (error) => {
      if (error?.modifier !== 'decompression-failed' || this.layers.at(-1) !== 'compressed') throw error;
      this.inflateFailure = error;
      await drain(first.rest());
      return undefined as Result;
    });
    const last = new ByteReader([await collect(parts.next(), structureLimits.cmsBytes)]);
    await readHeaders(last);
    const isBinary = last.buffered[0] === tags.sequence;
    this.signature = isBinary ? last.buffered : await collect(fromBase64(last.rest()), structureLimits.cmsBytes);
    if (!parts.isClosed) throw new Malformed('A signed message has more than two parts.');
    await (this.layers.includes('encrypted') ? body.expectEnd() : drain(body.rest()));
    return result;
  }

  async #cms(headers: Headers, body: ByteReader): Promise<Result> {
    const label = contentTypeOf(headers).parameters.get('smime-type')?.toLowerCase();
    let isCompressed = label === 'compressed-data';
    try {
      const ber = await BerStream.open(body);
      await ber.enter(tags.sequence);
      const type = await ber.element();
      isCompressed = isOid(type, oids.compressedData);
      if (isOid(type, oids.signedData))
        throw new MessageRefused('unexpected-processing-error', 'A signature must come as multipart/signed.');
      if (!isCompressed && !isOid(type, oids.envelopedData)) throw decryptionFailed();
      this.#add(isCompressed ? 'compressed' : 'encrypted');
      return await (isCompressed ? this.#entity(inflated(ber, this.options.maxInflatedBytes)) : this.#envelope(ber));
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      if (!isCompressed) throw decryptionFailed();
      const isUnsignedSecret = this.layers[0] === 'encrypted' && this.layers[1] !== 'signed';
      throw isUnsignedSecret ? error : new MessageRefused('decompression-failed', error.message);
    }
  }

  async #envelope(ber: BerStream): Promise<Result> {
    let isPadded = true;
    const content = new ByteReader(decrypted(ber, this.options.identities, () => (isPadded = false)));
    try {
      const result = await this.#entity(content.rest());
      if (!isPadded) throw decryptionFailed();
      return result;
    } catch (error) {
      // So that the time of the answer does not tell where it failed.
      if (error instanceof MessageRefused) await drain(content.rest()).catch(() => {});
      throw error;
    }
  }
}
