import { z } from 'zod';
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
 * Its TCP port wins; its user, password and path fill only what is empty. `schemes` has each scheme that the type
 * takes, with the settings that it implies. Use it as `z.preprocess(withPastedAddress({ sftp: {} }), fields)`.
 */
export function withPastedAddress(schemes: Record<string, object>): (settings: unknown) => unknown {
  return (input) => {
    const settings = input as Record<string, unknown> | null;
    if (typeof settings?.host !== 'string') return input;
    const address = parseAddress(settings.host.trim());
    if (!address || (address.scheme && !Object.hasOwn(schemes, address.scheme))) return input;
    const hasPath = settings.sendPath || settings.receivePath;
    return {
      ...settings,
      ...schemes[address.scheme],
      host: address.host,
      ...(address.tcpPort && { tcpPort: Number(address.tcpPort) }),
      ...(address.username && !settings.username && { username: address.username }),
      ...(address.password && !settings.password && { password: address.password }),
      ...(address.path && !hasPath && { sendPath: address.path }),
    };
  };
}

type Address = Record<'scheme' | 'host' | 'tcpPort' | 'username' | 'password' | 'path', string>;

/** Null for what is no URL, a bare IPv6 address among them. */
function parseAddress(pasted: string): Address | null {
  const [, scheme = '', rest = pasted] = /^([a-z]+):\/\/(.*)$/i.exec(pasted) ?? [];
  try {
    // Under a scheme that it does not know, URL keeps a port that is the default.
    const url = new URL(`any://${rest}`);
    return {
      scheme: scheme.toLowerCase(),
      host: decodeURIComponent(url.hostname).replace(/^\[(.*)\]$/, '$1'),
      tcpPort: url.port,
      username: decodeURIComponent(url.username),
      password: decodeURIComponent(url.password),
      path: url.pathname === '/' ? '' : decodeURIComponent(url.pathname).replace(/^\/~(?:\/|$)/, './'),
    };
  } catch {
    return null;
  }
}
