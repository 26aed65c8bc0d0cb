import { type Digest, digestNamed } from '../mic';
import { type HeaderList, type Headers, trimmed } from '../mime/headers';

/** What kind of receipt a message asks for. */
export type ReceiptRequest = {
  isSigned: boolean;
  /** Those that we know, best first, each as the sender spelled it. */
  digests: { digest: Digest; spelling: string }[];
  /** Where to post it. Without one it is the HTTP response. */
  url: string | undefined;
  /** What the sender requires and we cannot give. */
  unmet: 'unsupported format' | 'unsupported MIC-algorithms' | undefined;
};

function optionNamed(options: string, name: string): { isRequired: boolean; values: string[] } {
  const option = options.split(';').find((candidate) => candidate.trim().toLowerCase().startsWith(name)) ?? '';
  const words = option.slice(option.indexOf('=') + 1).match(/[\w-]+/g) ?? [];
  return {
    isRequired: words[0]?.toLowerCase() === 'required',
    values: words.filter((word) => !/^(?:required|optional)$/i.test(word)),
  };
}

/** Undefined if the message asks for none. */
export function receiptRequestOf(headers: Headers, canSign: boolean): ReceiptRequest | undefined {
  if (headers['disposition-notification-to'] === undefined) return undefined;
  const options = headers['disposition-notification-options'] ?? '';
  const protocol = optionNamed(options, 'signed-receipt-protocol');
  const micalg = optionNamed(options, 'signed-receipt-micalg');
  const isSigned = canSign && protocol.values.some((value) => /^(?:x-)?pkcs7-signature$/i.test(value));
  const digests = micalg.values.flatMap((spelling) => {
    const digest = digestNamed(spelling);
    return digest ? [{ digest, spelling }] : [];
  });
  let unmet: ReceiptRequest['unmet'];
  if (protocol.isRequired && !isSigned) unmet = 'unsupported format';
  else if (micalg.isRequired && digests.length === 0) unmet = 'unsupported MIC-algorithms';
  return { isSigned, digests, url: trimmed(headers['receipt-delivery-option'] ?? '') || undefined, unmet };
}

/** Asks for a receipt: a signed one if `micalg` is given, and an asynchronous one if `url` is. */
export function receiptRequestHeaders(
  address: string,
  micalg: string | undefined,
  url: string | undefined,
): HeaderList {
  const headers: HeaderList = [['Disposition-Notification-To', address]];
  const options = `signed-receipt-protocol=optional, pkcs7-signature; signed-receipt-micalg=optional, ${micalg}`;
  if (micalg) headers.push(['Disposition-Notification-Options', options]);
  if (url) headers.push(['Receipt-Delivery-Option', url]);
  return headers;
}
