import type { Mdn } from '@/lib/as2/mdn/write';
import type { As2Settings } from '@/lib/model/port-types/as2';
import { originOf } from '@/lib/model/port-types/web-address';
import { closingAfter } from '@/lib/net/closing-after';
import { isSuccess } from '@/lib/net/http/message';
import { Endpoint } from '../http/endpoint';
import type { ConnectOptions } from '../transport';
import { asHttp } from './as-http';

/** Posts an asynchronous receipt, and follows no redirect. The port's login goes only where its messages go. */
export function postMdn(
  settings: As2Settings,
  url: string,
  { headers, body }: Mdn,
  options: ConnectOptions,
): Promise<void> {
  const auth = originOf(url) === originOf(settings.url) ? settings.auth : { type: 'none' as const };
  return closingAfter(new Endpoint(url, asHttp({ ...settings, auth }), options), options.signal, async (endpoint) => {
    const reply = await endpoint.request({ method: 'POST', headers: Object.fromEntries(headers), body });
    if (!isSuccess(reply.status)) throw endpoint.refusal(reply, false);
  });
}
