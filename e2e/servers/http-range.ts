import type { IncomingHttpHeaders } from 'node:http';

/** A 200 with these bytes, or a 206 with the rest of them if the request asks for `bytes=N-`. */
export function rangeAnswer({ range }: IncomingHttpHeaders, bytes: Buffer, headers: Record<string, string>) {
  const from = Number(/^bytes=(\d+)-$/.exec(range ?? '')?.[1] ?? 0);
  if (from === 0) return { status: 200, headers, body: bytes };
  const body = bytes.subarray(from);
  const contentRange = `bytes ${from}-${bytes.length - 1}/${bytes.length}`;
  return {
    status: 206,
    headers: { ...headers, 'content-length': `${body.length}`, 'content-range': contentRange },
    body,
  };
}
