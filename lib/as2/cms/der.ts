import { ByteReader, type Chunks } from '../byte-reader';
import { constructed, tags } from './ber';

function header(tag: number, length: number): Buffer {
  if (length < 0x80) return Buffer.of(tag, length);
  const digits: number[] = [];
  for (let rest = length; rest > 0; rest = Math.floor(rest / 256)) digits.unshift(rest % 256);
  return Buffer.of(tag, 0x80 + digits.length, ...digits);
}

export function der(tag: number, ...parts: Buffer[]): Buffer {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return Buffer.concat([header(tag, length), ...parts]);
}

export const sequence = (...parts: Buffer[]): Buffer => der(tags.sequence, ...parts);

/** DER wants the members sorted, and Bouncy Castle refuses signed attributes that are not. */
export const set = (...members: Buffer[]): Buffer => der(tags.set, ...members.sort(Buffer.compare));

/** From 0 to 127. */
export const smallInteger = (value: number): Buffer => der(tags.integer, Buffer.of(value));

export const derNull = der(tags.null);

export function oid(dotted: string): Buffer {
  const [first = 0, second = 0, ...others] = dotted.split('.').map(Number);
  const bytes = [first * 40 + second, ...others].flatMap((arc) => {
    const digits = [arc & 0x7f];
    for (let rest = arc >> 7; rest > 0; rest >>= 7) digits.unshift(0x80 | (rest & 0x7f));
    return digits;
  });
  return der(tags.oid, Buffer.from(bytes));
}

export function time(at: number): Buffer {
  const digits = `${new Date(at).toISOString().replace(/\D/g, '').slice(0, 14)}Z`;
  return digits < '2050'
    ? der(tags.utcTime, Buffer.from(digits.slice(2)))
    : der(tags.generalizedTime, Buffer.from(digits));
}

/** An element that ends with the content: its tag, and what it holds before that. */
export type Wrapper = [tag: number, ...before: Buffer[]];

const maxWholeBytes = 1024 ** 2;

/** Content as a string of type `tag` inside `wrappers`, outermost first. Small content gets DER, and large streams as BER. */
export async function* wrapped(wrappers: Wrapper[], tag: number, content: Chunks): AsyncGenerator<Buffer> {
  const reader = new ByteReader(content);
  if (!(await reader.fill(maxWholeBytes))) {
    yield wrappers.reduceRight((inner, [outer, ...before]) => der(outer, ...before, inner), der(tag, reader.buffered));
    return;
  }
  const open: Wrapper[] = [...wrappers, [tag | constructed]];
  yield Buffer.concat(open.flatMap(([outer, ...before]) => [Buffer.of(outer, 0x80), ...before]));
  for await (const chunk of reader.rest()) {
    yield header(tags.octets, chunk.length);
    yield chunk;
  }
  yield Buffer.alloc(2 * open.length);
}
