import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import type { Phrase } from '@/lib/model/problem';
import { TransportError } from '@/lib/model/transport-error';
import type { Entry, Primitives } from './primitives';

type Encoded = { nameEncoding?: string };

/** Turns names and paths into a partner's bytes and back, for any encoding but UTF-8. */
export class NameCodec {
  constructor(readonly encoding: string) {}

  decode(bytes: Buffer): string {
    return iconv.decode(bytes, this.encoding, { stripBOM: false });
  }

  #bytesOf(text: string): Buffer {
    return Buffer.from(iconv.encode(text, this.encoding));
  }

  /** The library writes `?` or a look-alike for a character that the encoding lacks, which would be another name. */
  canHold(text: string): boolean {
    return !text.includes('\ufffd') && this.decode(this.#bytesOf(text)) === text;
  }

  encode(text: string): Buffer {
    if (this.canHold(text)) return this.#bytesOf(text);
    const lacking = [...new Set(text)].filter((character) => !this.canHold(character)).join(' ');
    throw new TransportError({
      code: 'name-invalid',
      reason: 'name-unencodable',
      detail: `${this.encoding}: ${lacking}`,
    });
  }
}

/** Null for UTF-8, which costs nothing. */
export function codecOf({ nameEncoding = 'utf-8' }: Encoded): NameCodec | null {
  return nameEncoding === 'utf-8' ? null : new NameCodec(nameEncoding);
}

/** A listed name. One that does not give the same bytes again could not be asked for once decoded. */
export function listedName(bytes: Buffer, codec: NameCodec | null): { name: string; problem?: 'name-encoding' } {
  const name = codec ? codec.decode(bytes) : bytes.toString();
  const isValid = codec ? codec.canHold(name) && codec.encode(name).equals(bytes) : isUtf8(bytes);
  return isValid ? { name } : { name, problem: 'name-encoding' };
}

/** By field, the paths and trigger names, and any `others`, that the port's encoding cannot hold. */
export function checkEncodable(
  settings: Encoded & Record<string, unknown>,
  ...others: string[]
): Record<string, Phrase> {
  const codec = codecOf(settings);
  if (!codec) return {};
  const problem = { code: 'not-in-encoding', values: { encoding: codec.encoding } };
  const fields = ['sendPath', 'receivePath', 'movePath', 'sendTrigger', 'receiveTrigger', ...others];
  return Object.fromEntries(
    fields.filter((name) => !codec.canHold(String(settings[name]))).map((name) => [name, problem]),
  );
}

export const isAscii = (name: string): boolean => /^\p{ASCII}*$/u.test(name);

/** Whether most of the names that tell anything about their encoding are not in the port's. */
export function looksForeign(entries: Pick<Entry, 'name' | 'problem'>[]): boolean {
  const foreign = entries.filter(({ problem }) => problem === 'name-encoding');
  return foreign.length > entries.filter(({ name, problem }) => !problem && !isAscii(name)).length;
}

/** The same for the first batch of a folder's listing. A folder that may not be listed tells nothing. */
export async function holdsForeignNames(folder: Primitives): Promise<boolean> {
  try {
    for await (const entries of folder.list(() => false)) return looksForeign(entries);
  } catch (error) {
    if (!(error instanceof TransportError) || error.isLinkFailure) throw error;
  }
  return false;
}
