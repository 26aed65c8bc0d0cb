import type { HttpRequest } from '@/lib/net/http/message';
import { payloadChunks } from '../shared/payload-chunks';
import type { OutgoingFile } from '../transport';
import { dispositionOf } from './disposition';

export type Upload = { headers: Record<string, string>; body: HttpRequest['body'] };

export const anyBytes = 'application/octet-stream';

export function rawUpload(file: OutgoingFile): Upload {
  const { id, name, size, content } = file;
  return {
    headers: { 'idempotency-key': id, 'content-type': anyBytes, 'content-disposition': dispositionOf(name) },
    body: 'bytes' in content ? content.bytes : { size, chunks: () => payloadChunks(content, file) },
  };
}

/** As browsers write a name in a form: UTF-8, with only what would end it escaped. */
const quoted = (name: string): string => `"${name.replace(/["\r\n\\]/g, encodeURIComponent)}"`;

/** A form with the file as its one field (RFC 7578). */
export function formUpload(file: OutgoingFile, field: string, fileType: string): Upload {
  const { id, name, size, sha256, content } = file;
  // No file holds its own hash.
  const boundary = `breakwater-${sha256.slice(0, 48)}`;
  const disposition = `form-data; name=${quoted(field)}; filename=${quoted(name)}`;
  const head = Buffer.from(`--${boundary}\r\nContent-Disposition: ${disposition}\r\nContent-Type: ${fileType}\r\n\r\n`);
  const tail = Buffer.from(`\r\n--${boundary}--\r\n`);
  const headers = { 'idempotency-key': id, 'content-type': `multipart/form-data; boundary=${boundary}` };
  if ('bytes' in content) return { headers, body: Buffer.concat([head, content.bytes, tail]) };
  const chunks = async function* (): AsyncGenerator<Buffer> {
    yield head;
    yield* payloadChunks(content, file);
    yield tail;
  };
  return { headers, body: { size: head.length + size + tail.length, chunks } };
}
