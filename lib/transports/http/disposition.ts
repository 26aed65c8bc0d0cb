import { parse } from 'content-disposition';
import { fileNameSchema } from '@/lib/model/file-name';
import { uriEncoded } from '@/lib/net/http/encoding';

/** `filename*` carries the name exactly; `filename` is for partners that read only that (RFC 6266). */
export function dispositionOf(name: string): string {
  const plain = name.replace(/[^\x20-\x7e]|["%]/gu, '_');
  return `attachment; filename="${plain}"; filename*=UTF-8''${uriEncoded(name)}`;
}

/** A download's name: the one that the partner gives, or else the end of the URL's path, or else the host. */
export function downloadName(disposition: string | undefined, url: URL): string {
  const given = (): string => parse(disposition ?? '').parameters.filename?.replace(/^.*[/\\]/, '') ?? '';
  const lastSegment = (): string => decodeURIComponent(url.pathname.split('/').findLast(Boolean) ?? '');
  return usable(given) ?? usable(lastSegment) ?? url.hostname;
}

function usable(read: () => string): string | undefined {
  try {
    return fileNameSchema.parse(read());
  } catch {
    return undefined;
  }
}
