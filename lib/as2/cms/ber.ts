import { Malformed } from '../failure';
import { structureLimits } from '../limits';

export const tags = {
  end: 0x00,
  integer: 0x02,
  octets: 0x04,
  null: 0x05,
  oid: 0x06,
  utcTime: 0x17,
  generalizedTime: 0x18,
  sequence: 0x30,
  set: 0x31,
  /** `[0]`, in one piece. */
  primitive0: 0x80,
  /** `[0]`, holding other elements. Add to it for `[1]` and so on. */
  context0: 0xa0,
} as const;

export const constructed = 0x20;

/** `length` is null where the content runs up to an end mark. */
export type Header = { tag: number; length: number | null; size: number };

/** `bytes` is all of it as it arrived. */
export type Element = { tag: number; bytes: Buffer; content: Buffer };

export const notCms = (): Malformed => new Malformed('The CMS structure is not valid.');

/** Undefined if the bytes end within the header. */
export function headerAt(bytes: Buffer, start: number): Header | undefined {
  let at = start;
  const tag = bytes[at++];
  if (tag === undefined) return undefined;
  // A tag number over 30 goes on in further bytes. CMS has none, but an attribute may.
  if ((tag & 0x1f) === 0x1f) while ((bytes[at++] ?? 0) & 0x80) if (at - start > 5) throw notCms();
  const first = bytes[at++];
  if (first === undefined) return undefined;
  if (tag === tags.end && first !== 0) throw notCms();
  if (first < 0x80) return { tag, length: first, size: at - start };
  const count = first - 0x80;
  if (count > 8 || (count === 0 && !(tag & constructed))) throw notCms();
  if (at + count > bytes.length) return undefined;
  const length = bytes.subarray(at, at + count).reduce((sum, byte) => sum * 256 + byte, 0);
  if (!Number.isSafeInteger(length)) throw notCms();
  return { tag, length: count === 0 ? null : length, size: at + count - start };
}

/** The element at the start of `bytes`. What has a stated length is not looked into, so unknown parts stay opaque. */
export function firstElement(bytes: Buffer): Element {
  const outer = headerAt(bytes, 0);
  let at = 0;
  let depth = 0;
  do {
    const header = headerAt(bytes, at);
    if (!header) throw notCms();
    at += header.size + (header.length ?? 0);
    if (header.length === null) depth++;
    else if (header.tag === tags.end) depth--;
    if (at > bytes.length || depth < 0 || depth > structureLimits.berDepth) throw notCms();
  } while (depth > 0);
  const { tag, length, size } = outer as Header;
  return { tag, bytes: bytes.subarray(0, at), content: bytes.subarray(size, length === null ? at - 2 : at) };
}

export function expectTag(element: Element | undefined, tag: number): Element {
  if (element?.tag !== tag) throw notCms();
  return element;
}

export function childrenOf(element: Element | undefined, tag: number = tags.sequence): Element[] {
  const children: Element[] = [];
  for (let rest = expectTag(element, tag).content; rest.length > 0; ) {
    const child = firstElement(rest);
    children.push(child);
    rest = rest.subarray(child.bytes.length);
  }
  return children;
}

/** An OCTET STRING, whole or in chunks. */
export function octetsOf(element: Element | undefined): Buffer {
  if (element?.tag === tags.octets) return element.content;
  const chunks = childrenOf(element, tags.octets | constructed);
  return Buffer.concat(chunks.map((chunk) => expectTag(chunk, tags.octets).content));
}

export function isOid(element: Element | undefined, oid: Buffer): boolean {
  return element?.tag === tags.oid && element.content.equals(oid.subarray(2));
}
