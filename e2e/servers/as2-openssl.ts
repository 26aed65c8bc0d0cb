import { execFileSync } from 'node:child_process';
import { hash, randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';

// The other side of AS2 for tests: MIME put together by hand around `openssl cms`. It shares no code with lib/as2.

/** A certificate and its key, in PEM and as files. */
export type Party = { cert: string; key: string; certPath: string; keyPath: string };
export type Entity = { headers: Record<string, string>; body: Buffer };

let folder: string | undefined;
const parties = new Map<string, Party>();

export function scratchPath(name: string = randomUUID()): string {
  if (!folder) {
    folder = mkdtempSync(join(tmpdir(), 'breakwater-as2-'));
    process.once('exit', () => rmSync(folder, { recursive: true }));
  }
  return join(folder, name);
}

export const openssl = (args: string[], input?: Buffer): Buffer =>
  execFileSync('openssl', args, { input, stdio: 'pipe', maxBuffer: Infinity });

export function party(name: string): Party {
  if (!parties.has(name)) {
    const [certPath, keyPath] = [scratchPath(`${name}.pem`), scratchPath(`${name}.key`)];
    const request = `req -x509 -newkey rsa:2048 -nodes -days 3650 -subj /C=DE/CN=${name}`.split(' ');
    openssl([...request, '-out', certPath, '-keyout', keyPath]);
    parties.set(name, { certPath, keyPath, cert: readFileSync(certPath, 'utf8'), key: readFileSync(keyPath, 'utf8') });
  }
  return parties.get(name);
}

export const concat = (...parts: (string | Buffer)[]): Buffer =>
  Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : part)));

export const bytesOf = ({ headers, body }: Entity): Buffer =>
  concat(...Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`), '\r\n', body);

export const micOf = (bytes: Buffer, digest = 'sha256'): string => hash(digest, bytes, 'base64');

export const inLines = (bytes: Buffer): Buffer => concat(bytes.toString('base64').replace(/.{1,64}/g, '$&\r\n'));

export const payload = (content: string | Buffer, name = 'order.edi', headers = {}): Entity => ({
  headers: { 'Content-Type': 'application/edi-x12', 'Content-Disposition': `attachment; filename=${name}`, ...headers },
  body: concat(content),
});

export function signatureOf(content: Buffer, by: Party, flags: string[] = []): Buffer {
  return openssl(
    [...'cms -sign -binary -outform DER -signer'.split(' '), by.certPath, '-inkey', by.keyPath, ...flags],
    content,
  );
}

export function signed(
  entity: Entity,
  by: Party,
  { flags = [], micalg = 'sha-256', isBinary = false, signature = signatureOf(bytesOf(entity), by, flags) } = {},
): Entity {
  const boundary = `=_${randomUUID()}`;
  const last = {
    headers: {
      'Content-Type': 'application/pkcs7-signature',
      ...(!isBinary && { 'Content-Transfer-Encoding': 'base64' }),
    },
    body: isBinary ? signature : inLines(signature),
  };
  return {
    headers: {
      'Content-Type': `multipart/signed; protocol="application/pkcs7-signature"; micalg=${micalg}; boundary="${boundary}"`,
    },
    body: concat(
      `--${boundary}\r\n`,
      bytesOf(entity),
      `\r\n--${boundary}\r\n`,
      bytesOf(last),
      `\r\n--${boundary}--\r\n`,
    ),
  };
}

/** `flags` come after the recipient, since some of them are about it. */
export function encrypted(entity: Entity | Buffer, to: Party, flags = ['-aes256']): Entity {
  const content = Buffer.isBuffer(entity) ? entity : bytesOf(entity);
  return {
    headers: { 'Content-Type': 'application/pkcs7-mime; smime-type=enveloped-data; name=smime.p7m' },
    body: openssl([...'cms -encrypt -binary -outform DER -recip'.split(' '), to.certPath, ...flags], content),
  };
}

/** Debian's OpenSSL does not compress. This is the BER that Bouncy Castle writes: open lengths, and chunks of 1000 bytes. */
export function compressed(entity: Entity, zlibStream = deflateSync(bytesOf(entity))): Entity {
  const start =
    '3080060b2a864886f70d0109100109a0803080020100300d060b2a864886f70d0109100308308006092a864886f70d010701a0802480';
  const chunks = [];
  for (let at = 0; at < zlibStream.length; at += 1000) {
    const chunk = zlibStream.subarray(at, at + 1000);
    chunks.push(Buffer.of(4, 0x82, chunk.length >> 8, chunk.length & 255), chunk);
  }
  return {
    headers: { 'Content-Type': 'application/pkcs7-mime; smime-type=compressed-data; name=smime.p7z' },
    body: Buffer.concat([Buffer.from(start, 'hex'), ...chunks, Buffer.alloc(12)]),
  };
}

export function decrypt(body: Buffer, to: Party): Buffer {
  return openssl([...'cms -decrypt -binary -inform DER -recip'.split(' '), to.certPath, '-inkey', to.keyPath], body);
}

/** The signed part of a whole MIME entity, as OpenSSL finds it. Throws unless `by` signed it. */
export function verify(entity: Buffer, by: Party): Buffer {
  const path = scratchPath();
  writeFileSync(path, entity);
  try {
    return openssl([
      ...'cms -verify -binary -crlfeol -noverify -nointern -certfile'.split(' '),
      by.certPath,
      '-in',
      path,
    ]);
  } finally {
    rmSync(path);
  }
}

/** For what Breakwater writes, which has CRLF and no folded header. */
export function split(entity: Buffer): Entity {
  const end = entity.indexOf('\r\n\r\n');
  const lines = entity.toString('latin1', 0, end).split('\r\n');
  return { headers: Object.fromEntries(lines.map((line) => line.split(/: (.*)/s, 2))), body: entity.subarray(end + 4) };
}

export function report(
  fields: Record<string, string | undefined>,
  textPart = 'Content-Type: text/plain\r\n\r\nThank you.',
): Entity {
  const lines = Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}\r\n`));
  return {
    headers: { 'Content-Type': 'multipart/report; report-type=disposition-notification; boundary=report' },
    body: concat(
      `--report\r\n${textPart}\r\n--report\r\nContent-Type: message/disposition-notification\r\n\r\n`,
      ...lines,
      '\r\n--report--\r\n',
    ),
  };
}
