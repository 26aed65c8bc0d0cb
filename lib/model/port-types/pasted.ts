import * as z from 'zod';
import { fieldProblem } from '../problem';

/** One of the given words, typed in any letter case and with spaces round it. */
export function choice<const Values extends readonly [string, ...string[]]>(
  values: Values,
): z.ZodPreprocess<z.ZodEnum<{ [Value in Values[number]]: Value }>> {
  return z.preprocess(
    (typed) =>
      typeof typed === 'string'
        ? (values.find((value) => value.toLowerCase() === typed.trim().toLowerCase()) ?? typed)
        : typed,
    z.enum(values),
  );
}

/** A folder's path without its last slash, or the quotes that "Copy as path" adds. Empty is "not set". */
export const folderPath = (): z.ZodDefault<z.ZodString> =>
  z
    .string()
    .trim()
    .max(1024)
    .overwrite((path) =>
      path
        .replace(/^"(.*)"$/, '$1')
        .replace(/(?<=[^/:])[/\s]+$/, '')
        .trim(),
    )
    .refine((path) => !/\p{Cc}/u.test(path), fieldProblem('path-control'))
    .default('');

/** A host's name or address, alone. `withPastedAddress` takes the rest away first. */
export const hostName = (): z.ZodString =>
  z
    .string()
    .trim()
    .toLowerCase()
    .min(1, { abort: true })
    .max(255)
    .refine((host) => /^[\p{L}\p{M}\p{N}._-]+$/u.test(host) || z.ipv6().safeParse(host).success, fieldProblem('host'));

/**
 * Spreads an address that was pasted as the host, such as `sftp://user@host:2222/in`, over the settings.
 * It fills only what is not given beside it. `schemes` has each scheme that the type takes, with the settings that it
 * implies. Use it as `z.preprocess(withPastedAddress({ sftp: {} }), fields)`.
 */
export function withPastedAddress(schemes: Record<string, object>): (settings: unknown) => unknown {
  return (input) => {
    const settings = input as Record<string, unknown> | null;
    if (typeof settings?.host !== 'string') return input;
    const address = parseAddress(settings.host.trim());
    if (!address || (address.scheme && !Object.hasOwn(schemes, address.scheme))) return input;
    const { scheme, host, tcpPort, username, password, path } = address;
    const parts = {
      ...schemes[scheme],
      tcpPort: Number(tcpPort),
      username,
      password,
      sendPath: settings.receivePath ? '' : path,
    };
    const fills = Object.entries(parts).filter(([name, value]) => value && !settings[name]);
    return { ...settings, ...Object.fromEntries(fills), host };
  };
}

export const spreadSmtpAddress = withPastedAddress({ smtp: {}, smtps: { tls: 'implicit' } });

/** A percent sign that starts no escape stands for itself. */
export function unescaped(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

type Address = Record<'scheme' | 'host' | 'tcpPort' | 'username' | 'password' | 'path', string>;

const addressForm = /^(?:([a-z]+):\/\/)?(?:([^/]*)@)?(?:\[([^\]]*)\]|([^/:]+))(?::(\d*))?(\/.*)?$/i;

/** Unlike `URL`, it takes `#` and `?` as part of a password or a path. Null for what is no address, or a bare IPv6 one. */
function parseAddress(pasted: string): Address | null {
  const match = pasted.length <= 4096 && addressForm.exec(pasted);
  if (!match) return null;
  const [, scheme = '', login, ipv6, name = '', tcpPort = '', path = ''] = match;
  // In `user:12/34@host`, the slash may belong to a password.
  const isAmbiguous = login === undefined && tcpPort !== '' && path.includes('@');
  if (isAmbiguous || Number(tcpPort) > 65_535) return null;
  const [username = '', ...password] = (login ?? '').split(':').map(unescaped);
  return {
    scheme: scheme.toLowerCase(),
    host: ipv6 ?? name,
    tcpPort,
    username,
    password: password.join(':'),
    path: path === '/' ? '' : unescaped(path).replace(/^\/~(?:\/|$)/, './'),
  };
}
