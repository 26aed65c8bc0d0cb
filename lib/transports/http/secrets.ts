import { hiddenPartsOf, plainHeaders } from '@/lib/model/port-types/hidden-parts';
import type { HttpSettings } from '@/lib/model/port-types/http';

/** Shorter header and query values, such as `v=2`, are no secrets, and masking them would garble every reply. */
const minValueLength = 4;

export function basicCredentials(username: string, password: string): string {
  return Buffer.from(`${username}:${password}`).toString('base64');
}

/** Everything in the settings that a partner could echo and nobody should read. */
export function secretsOf({ url, receiveUrl, auth, headers }: HttpSettings): string[] {
  const urlValues = [url, receiveUrl, auth.type === 'oauth2' ? auth.tokenUrl : '']
    .flatMap((text) => [text, text && new URL(text).href].flatMap(hiddenPartsOf))
    .flatMap(([, value]) => [value, new URLSearchParams(`v=${value}`).get('v') ?? '']);
  const headerValues = Object.entries(headers)
    .filter(([name]) => !plainHeaders.test(name))
    .flatMap(([, value]) => [value, value.slice(value.indexOf(' ') + 1)]);
  const values = [...urlValues, ...headerValues].filter((value) => value.length >= minValueLength);
  if (auth.type === 'basic') values.push(auth.password, basicCredentials(auth.username, auth.password));
  if (auth.type === 'bearer') values.push(auth.token);
  if (auth.type === 'oauth2') values.push(auth.clientSecret);
  return values;
}
