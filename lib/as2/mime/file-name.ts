import { type Headers, parseParameters } from './headers';

/** `Content-Disposition` for a file. A name that is not ASCII is written as RFC 2231 says. */
export function dispositionOf(name: string): string {
  if (/^[ -~]*$/.test(name)) return `attachment; filename="${name.replace(/["\\]/g, '\\$&')}"`;
  const encoded = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `attachment; filename*=UTF-8''${encoded}`;
}

function decoded(bytes: string, charset: string): string {
  try {
    return new TextDecoder(charset || 'utf-8', { fatal: true }).decode(Buffer.from(bytes, 'latin1'));
  } catch {
    return bytes;
  }
}

function unescaped(text: string, sequence: RegExp): string {
  return text.replace(sequence, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** RFC 2231: `filename*`, or the pieces `filename*0`, `filename*1*` and so on. */
function extendedName(parameters: Map<string, string>): string {
  let charset = '';
  let bytes = '';
  for (let index = 0; ; index++) {
    const escaped = parameters.get(`filename*${index}*`) ?? (index === 0 ? parameters.get('filename*') : undefined);
    const prefix = index === 0 ? /^([^']*)'[^']*'/.exec(escaped ?? '') : null;
    const piece = escaped && unescaped(escaped.slice(prefix?.[0].length), /%([\da-f]{2})/gi);
    const next = piece ?? parameters.get(`filename*${index}`);
    if (next === undefined) return decoded(bytes, charset);
    charset = prefix?.[1] ?? charset;
    bytes += next;
  }
}

/** RFC 2047, which JavaMail and .NET use for names although it is not meant for them. */
function withDecodedWords(text: string): string {
  return text.replace(/=\?([\w-]+)\?([bq])\?([^?]*)\?=(?:\s+(?==\?))?/gi, (_, charset, encoding, data: string) => {
    const isBase64 = encoding.toLowerCase() === 'b';
    const bytes = isBase64
      ? Buffer.from(data, 'base64').toString('latin1')
      : unescaped(data.replaceAll('_', ' '), /=([\da-f]{2})/gi);
    return decoded(bytes, charset);
  });
}

/** The last segment of the name that the sender gave, if it gave one for the file and not for a wrapper. */
export function fileNameOf(headers: Headers): string | undefined {
  const { parameters } = parseParameters(headers['content-disposition']);
  const plain = parameters.get('filename') ?? parseParameters(headers['content-type']).parameters.get('name') ?? '';
  const path = extendedName(parameters) || withDecodedWords(decoded(plain, 'utf-8'));
  const name = (
    path
      .replace(/^(["'])(.*)\1$/s, '$2')
      .split(/[/\\]/)
      .at(-1) as string
  ).trim();
  return /^(?:\.{0,2}|smime\.p7[mz])$/i.test(name) ? undefined : name;
}
