import type { Chunks } from '../byte-reader';
import { Malformed } from '../failure';
import type { Headers } from './headers';

/** Bytes for each line of 76 characters. */
const lineBytes = 57;

export function base64Lines(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('base64').replace(/.{1,76}/g, '$&\r\n'), 'latin1');
}

export async function* toBase64(chunks: Chunks): AsyncGenerator<Buffer> {
  let held = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([held, chunk]);
    const whole = bytes.length - (bytes.length % lineBytes);
    held = bytes.subarray(whole);
    yield base64Lines(bytes.subarray(0, whole));
  }
  yield base64Lines(held);
}

export async function* fromBase64(chunks: Chunks): AsyncGenerator<Buffer> {
  let held = '';
  for await (const chunk of chunks) {
    const text = held + chunk.toString('latin1').replace(/[ \t\r\n]+/g, '');
    if (/[^A-Za-z\d+/=]/.test(text)) throw new Malformed('A part that is labelled base64 holds other characters.');
    const whole = text.length - (text.length % 4);
    held = text.slice(whole);
    // Some senders encode piece by piece, and Node stops at the first padding.
    const pieces = text.slice(0, whole).split(/=+/);
    yield Buffer.concat(pieces.map((piece) => Buffer.from(piece, 'base64')));
  }
  if (/^[^=]$/.test(held)) throw new Malformed('A base64 part ends in the middle of a byte.');
  yield Buffer.from(held, 'base64');
}

/** A soft line break may have this much white space after its `=`. */
const maxPadding = 76;

async function* fromQuotedPrintable(chunks: Chunks): AsyncGenerator<Buffer> {
  const decode = (text: string): Buffer =>
    Buffer.from(
      text.replace(/=(?:([\da-f]{2})|[ \t]{0,76}(?:\r?\n|$))/gi, (_, hex?: string) =>
        hex ? String.fromCharCode(Number.parseInt(hex, 16)) : '',
      ),
      'latin1',
    );
  let held = '';
  for await (const chunk of chunks) {
    const text = held + chunk.toString('latin1');
    const tail = text.slice(-maxPadding - 2);
    held = /=(?:[\da-f]|[ \t]*\r?)$/i.exec(tail)?.[0] ?? '';
    yield decode(`${text.slice(0, text.length - held.length)}=\n`);
  }
  yield decode(held);
}

/** An entity's content. With no label it is binary, since HTTP carries any byte. */
export function decodedBody(headers: Headers, body: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const encoding = headers['content-transfer-encoding']?.toLowerCase() || 'binary';
  if (encoding === 'base64') return fromBase64(body);
  if (encoding === 'quoted-printable') return fromQuotedPrintable(body);
  if (/^(?:binary|[78]-?bit)$/.test(encoding)) return body;
  throw new Malformed('The Content-Transfer-Encoding is not known.');
}
