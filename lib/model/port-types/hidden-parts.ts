/** Stands for a value that is kept and not shown. Sent back, it keeps that value. */
export const mask = '********';

/** These describe the file or the client, and are never a credential. */
export const plainHeaders = /^(?:accept|content-type|host|user-agent)$/i;

/** How webhook URLs carry their key: a UUID, 16 letters and digits in a row with some of each, or erratic capitals. */
const tokenForms = [
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i,
  /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}/i,
  /^(?=[\w-]{12,}$)(?:.*?[a-z][A-Z](?![a-z]{2})){2}/,
];

/** `place` tells the parts of one URL apart: a query's `name=`, `/` in the path, or a password's user and host. */
type Change = (place: string, value: string) => string;

function mapPath(path: string, change: Change): string {
  const isHidden = (segment: string): boolean => segment === mask || tokenForms.some((form) => form.test(segment));
  // The first three are the scheme, nothing and the host.
  return path
    .split('/')
    .map((segment, index) => (index > 2 && isHidden(segment) ? change('/', segment) : segment))
    .join('/');
}

/** A part that is no plain pair, such as a bare token with its padding, is all value. */
function mapQuery(query: string, change: Change): string {
  return query
    .split('&')
    .map((part) => {
      const name = /^[^=]+=(?=[^=])|^[^=]{1,20}=$/.exec(part)?.[0] ?? '';
      return name + change(name, part.slice(name.length));
    })
    .join('&');
}

function mapPassword(url: string, change: Change): string {
  return url.replace(
    /^(\w+:\/\/[^/:@]*:)([^/@]+)(@[^/]*)/,
    (_, user, password, host) => user + change(user + host, password) + host,
  );
}

/** Changes each part of a URL that may be a secret: a password, its query's values, and what looks like a key in its path. */
export function mapHiddenParts(url: string, change: Change): string {
  const [, path = '', mark, query = ''] = /^([^?#]*)([?#])?(.*)$/s.exec(url) ?? [];
  return mapPath(mapPassword(path, change), change) + (mark ? mark + mapQuery(query, change) : '');
}

export function hiddenPartsOf(url: string): [place: string, value: string][] {
  const parts: [string, string][] = [];
  mapHiddenParts(url, (place, value) => {
    parts.push([place, value]);
    return value;
  });
  return parts;
}

export function maskedUrl(url: string): string {
  return mapHiddenParts(url, (_, value) => (value === '' || value === '{name}' ? value : mask));
}
