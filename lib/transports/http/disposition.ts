import { isUtf8 } from 'node:buffer';
import { fileNameSchema } from '@/lib/model/file-name';
import { uriEncoded } from '@/lib/net/http/encoding';

/** `filename*` carries the name exactly; `filename` is for partners that read only that (RFC 6266). */
export function dispositionOf(name: string): string {
  const plain = name.replace(/[^\x20-\x7e]|["%]/gu, '_');
  return `attachment; filename="${plain}"; filename*=UTF-8''${uriEncoded(name)}`;
}

/** Looser than RFC 6266, as browsers are: any type or none, and a bare value may hold spaces. */
const parameter = /(?:^|[;\s])([\w*-]+)\s*=\s*(?:"((?:\\.|[^"\\])*)"?|([^;]*))/g;
/** RFC 2047, which mail uses, and so do some web servers. */
const encodedWord = /=\?([\w-]+)\?([bq])\?([^?]*)\?=(?:\s+(?==\?))?/gi;

/**
 * A download's name, as a browser would save it: the one that the partner gives, or else the end of the URL's path, or
 * else the host. Of a redirect's URL only a name with an extension counts, since signed URLs often end in a random key.
 */
export function downloadName(disposition: string | undefined, url: URL, finalUrl = url): string {
  const lastSegment = ({ pathname }: URL): string => textOf(unescaped(pathname.split('/').findLast(Boolean) ?? ''));
  const redirected = lastSegment(finalUrl);
  const given = givenNames(disposition ?? '').map((name) => name.replace(/^.*[/\\]/s, '').trim());
  const names = [...given, redirected.includes('.') ? redirected : '', lastSegment(url)];
  return names.map((name) => fileNameSchema.safeParse(name).data).find(Boolean) ?? url.hostname;
}

/** Best first. The header has one character for each byte. */
function givenNames(disposition: string): string[] {
  const values = new Map<string, string>();
  for (const [, name = '', quoted, bare = ''] of disposition.matchAll(parameter)) {
    // Any other backslash is part of a Windows path.
    if (!values.has(name.toLowerCase())) values.set(name.toLowerCase(), quoted?.replace(/\\(["\\])/g, '$1') ?? bare);
  }
  const [, charset, exact = ''] = /^(?:([\w-]*)'[\w-]*')?(.*)$/s.exec(values.get('filename*') ?? '') ?? [];
  return [textOf(unescaped(exact), charset), plainName(values.get('filename') ?? '')];
}

function plainName(value: string): string {
  // A percent sign that is not part of UTF-8 is just that sign.
  const bytes = unescaped(value);
  return textOf(isUtf8(bytes) ? bytes : Buffer.from(value, 'latin1')).replace(encodedWord, (_, charset, form, text) =>
    textOf(
      /b/i.test(form) ? Buffer.from(text, 'base64') : unescaped(text.replaceAll('_', ' ').replaceAll('=', '%')),
      charset,
    ),
  );
}

function unescaped(text: string): Buffer {
  return Buffer.from(
    text.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
    'latin1',
  );
}

/** Empty for an unknown character set. With none, bytes that are not UTF-8 are Latin-1, as HTTP once defined. */
function textOf(bytes: Buffer, charset?: string): string {
  try {
    return new TextDecoder(charset || (isUtf8(bytes) ? 'utf-8' : 'latin1'), { fatal: true }).decode(bytes);
  } catch {
    return '';
  }
}
