import { receiptRequestHeaders } from '@/lib/as2/mdn/request';
import { commonHeaders, mailDomain } from '@/lib/as2/message-headers';
import { quotedName } from '@/lib/as2/names';
import type { As2Note } from '@/lib/intake/as2/step';
import { keyFault } from '@/lib/intake/steps/port-keys';
import type { As2Settings } from '@/lib/model/port-types/as2';

function receiptUrl({ mdn, mdnUrl }: As2Settings, publicUrl: string | undefined): string | undefined {
  if (mdn !== 'async') return undefined;
  if (!mdnUrl && !publicUrl) throw keyFault({ code: 'as2-setup', reason: 'as2-no-url' });
  return new URL(mdnUrl || `${publicUrl}/as2`).href;
}

/** The HTTP headers of a message. None is encrypted, so the subject does not name the file. */
export function requestHeaders(
  { messageId, builtAt, headers, micalg }: As2Note,
  settings: As2Settings,
  wantsSignature: boolean,
  publicUrl: string | undefined,
): Record<string, string> {
  const receipt =
    settings.mdn === 'none'
      ? []
      : receiptRequestHeaders(
          `as2@${mailDomain}`,
          wantsSignature ? micalg : undefined,
          receiptUrl(settings, publicUrl),
        );
  return Object.fromEntries([
    ...commonHeaders(quotedName(settings.localId), quotedName(settings.partnerId), messageId, builtAt),
    ['Subject', 'AS2 message'],
    ...receipt,
    ...headers,
  ]);
}
