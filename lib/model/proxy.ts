import * as z from 'zod';
import { hostName, unescaped } from './port-types/pasted';
import { fieldProblem } from './problem';

export type ProxyServer = {
  protocol: 'http' | 'socks5';
  host: string;
  tcpPort: number;
  username: string;
  password: string;
};

/** The way out. `proxyBypass` comes only with the global proxy. */
export type ProxySettings = { proxy?: string; proxyBypass?: string };

/** Unlike `URL`, it takes any character in a password. */
const proxyForm = /^(?:(http|socks5h?|socks):\/\/|(?!\w+:\/\/))(?:(.*)@)?(?:\[([^\]]+)\]|([^/:@]+))(?::(\d+))?\/?$/i;
/** RFC 1929 gives each length one byte. */
const mostSocksLoginBytes = 255;

/** Null for the empty text, `none` and what is no proxy's address. */
export function parseProxy(text = ''): ProxyServer | null {
  const [, scheme, login = '', ipv6, name, givenPort] = proxyForm.exec(text) ?? [];
  const typedHost = ipv6 ?? name;
  const host = typedHost && hostName().safeParse(typedHost).data;
  if (!host || !(scheme || givenPort) || /\p{Cs}/u.test(text)) return null;
  const protocol = /^socks/i.test(scheme ?? '') ? 'socks5' : 'http';
  const tcpPort = Number(givenPort ?? (protocol === 'http' ? 80 : 1080));
  const [username = '', ...rest] = login.split(':').map(unescaped);
  const password = rest.join(':');
  const isTooLong = (part: string): boolean => new TextEncoder().encode(part).length > mostSocksLoginBytes;
  if (tcpPort < 1 || tcpPort > 65_535 || (protocol === 'socks5' && [username, password].some(isTooLong))) return null;
  return { protocol, host, tcpPort, username, password };
}

export function hostAndPort({ host, tcpPort }: Pick<ProxyServer, 'host' | 'tcpPort'>): string {
  return `${host.includes(':') ? `[${host}]` : host}:${tcpPort}`;
}

/** One spelling for each proxy, in which the password can be found and masked. */
function tidy(typed: string): string {
  const proxy = parseProxy(typed);
  if (!proxy) return /^none$/i.test(typed) ? 'none' : typed;
  const [username, password] = [proxy.username, proxy.password].map(encodeURIComponent);
  const login = password ? `${username}:${password}@` : username && `${username}@`;
  return `${proxy.protocol}://${login}${hostAndPort(proxy)}`;
}

export const proxySchema = z
  .string()
  .trim()
  .max(4096, { abort: true })
  .overwrite(tidy)
  .refine((text) => text === '' || text === 'none' || parseProxy(text), fieldProblem('proxy'));

const bypassedHosts = (list: string): string[] =>
  list
    .split(/[\s,;，；]+/)
    .filter(Boolean)
    .map((host) => host.replace(/^\*?\./, ''));

export const proxyBypassSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(4096, { abort: true })
  .refine(
    (list) => bypassedHosts(list).every((host) => hostName().safeParse(host).success),
    fieldProblem('proxy-bypass'),
  )
  .overwrite((list) => bypassedHosts(list).join(','));

/** The proxy that leads to this host. Null if it is reached directly. */
export function proxyFor(host: string, { proxy, proxyBypass = '' }: ProxySettings): ProxyServer | null {
  if (!proxy || bypassedHosts(proxyBypass).some((name) => `.${host}`.endsWith(`.${name}`))) return null;
  return parseProxy(proxy);
}
