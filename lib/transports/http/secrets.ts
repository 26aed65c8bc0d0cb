import type { HttpSettings } from '@/lib/model/port-types/http';

/** Shorter header and query values, such as `v=2`, are no secrets, and masking them would garble every reply. */
const minValueLength = 4;
const plainHeaders = /^(?:accept|content-type|host|user-agent)$/i;

export function basicCredentials(username: string, password: string): string {
  return Buffer.from(`${username}:${password}`).toString('base64');
}

/** Everything in the settings that a partner could echo and nobody should read. */
export function secretsOf({ url, receiveUrl, auth, headers }: HttpSettings): string[] {
  const urls = [url, receiveUrl, auth.type === 'oauth2' ? auth.tokenUrl : '']
    .filter(Boolean)
    .map((text) => new URL(text));
  const queryValues = urls.flatMap(({ search, searchParams }) => [
    ...searchParams.values(),
    ...search.split(/[?&]/).map((pair) => pair.slice(pair.indexOf('=') + 1)),
  ]);
  const headerValues = Object.entries(headers)
    .filter(([name]) => !plainHeaders.test(name))
    .flatMap(([, value]) => [value, value.slice(value.indexOf(' ') + 1)]);
  const values = [...queryValues, ...headerValues].filter((value) => value.length >= minValueLength);
  if (auth.type === 'basic') values.push(auth.password, basicCredentials(auth.username, auth.password));
  if (auth.type === 'bearer') values.push(auth.token);
  if (auth.type === 'oauth2') values.push(auth.clientSecret);
  return values;
}
