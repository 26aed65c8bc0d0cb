import * as z from 'zod';
import { keyIdsSchema } from '../key';
import { fieldProblem } from '../problem';
import { definePortType, stagesToLogin } from './definition';
import { field, text } from './field';
import { http } from './http';
import { choice } from './pasted';
import { proxyField } from './proxy-field';
import { parseWebAddress, webAddress, withScheme } from './web-address';

/** Partners' sheets often show a name in the quotes that it has in a header. */
const as2Name = z
  .string()
  .trim()
  .overwrite((name) => name.replace(/^"([^"]+)"$/, '$1'))
  .min(1, { abort: true })
  .max(128)
  .refine((name) => /^[ -~]*$/.test(name), fieldProblem('as2-name'));

/** As `choice`, and also as partners' sheets spell them: `SHA-256`, `AES-256-CBC`, `AES256`. */
function algorithm<const Values extends readonly [string, ...string[]]>(values: Values) {
  const plain = (name: string): string => name.toLowerCase().replace(/[-_\s]|cbc/g, '');
  return z.preprocess(
    (typed) => values.find((value) => plain(value) === plain(String(typed))) ?? typed,
    z.enum(values),
  );
}

const hostsIn = (list: string): (string | undefined)[] =>
  list
    .split(/[\s,;，]+/)
    .filter(Boolean)
    .map((host) => parseWebAddress(withScheme(host))?.hostname);

const contentTypes = [
  'application/octet-stream',
  'application/edi-x12',
  'application/edifact',
  'application/xml',
] as const;
const flag = (group: 'security' | 'send' | 'receipts', isOn = false) =>
  field(z.boolean().default(isOn), { group, advanced: true });
const { auth, caCertificate, clientCertificate, clientKey, clientKeyPassphrase } = http.fields.shape;

const fields = z.strictObject({
  localId: field(as2Name, { group: 'partnership' }),
  partnerId: field(as2Name, { group: 'partnership' }),
  url: field(webAddress().default(''), {
    group: 'partnership',
    destination: true,
    control: 'url',
    placeholder: 'https://as2.example.com/as2',
  }),
  localKeys: field(keyIdsSchema.default([]), {
    group: 'security',
    key: { kind: 'x509', needsPrivate: true, purpose: 'encrypt' },
  }),
  partnerCertificates: field(keyIdsSchema.default([]), { group: 'security', key: { kind: 'x509' } }),
  sign: field(algorithm(['sha256', 'sha384', 'sha512', 'sha224', 'sha1', 'none']).default('sha256'), {
    group: 'security',
  }),
  encrypt: field(algorithm(['aes256-cbc', 'aes192-cbc', 'aes128-cbc', '3des-cbc', 'none']).default('aes256-cbc'), {
    group: 'security',
  }),
  rsaPss: flag('security'),
  rsaOaep: flag('security'),
  acceptExpired: flag('security'),
  acceptCrlfSignature: flag('security'),
  caCertificate,
  clientCertificate,
  clientKey,
  clientKeyPassphrase,
  proxy: proxyField,
  mdn: field(choice(['sync', 'async', 'none']).default('sync'), { group: 'receipts' }),
  signedMdn: flag('receipts', true),
  mdnTimeoutSeconds: field(
    z
      .int()
      .min(1)
      .max(7 * 86_400)
      .default(1800),
    { group: 'receipts', advanced: true },
  ),
  mdnRepeats: field(z.int().min(0).max(20).default(3), { group: 'receipts', advanced: true }),
  mdnUrl: field(webAddress().default(''), { group: 'receipts', advanced: true }),
  mdnHosts: field(
    text().refine((list) => hostsIn(list).every(Boolean), fieldProblem('host')),
    { group: 'receipts', advanced: true },
  ),
  contentType: field(choice(contentTypes).default('application/octet-stream'), { group: 'send' }),
  compress: field(z.boolean().default(false), { group: 'send' }),
  base64: flag('send'),
  oldDigestNames: flag('send'),
  auth,
});

export type As2Settings = z.infer<typeof fields>;

/** What finds the port for an incoming message. No name holds a line break. */
export function as2NamesOf({ localId, partnerId }: Pick<As2Settings, 'localId' | 'partnerId'>): string {
  return `${localId}\n${partnerId}`;
}

/** No header of a message is signed, so anyone could name an address for its receipt. */
export function mayPostMdnTo({ url, mdnHosts }: As2Settings, address: string): boolean {
  const target = parseWebAddress(address);
  return target !== null && hostsIn(`${parseWebAddress(url)?.hostname ?? ''} ${mdnHosts}`).includes(target.hostname);
}

function checkTogether(settings: As2Settings, context: z.RefinementCtx): void {
  const [signs, encrypts, sends] = [settings.sign !== 'none', settings.encrypt !== 'none', settings.url !== ''];
  const refuse = (path: string, code: string): void =>
    context.addIssue({ code: 'custom', path: [path], ...fieldProblem(code) });
  if (settings.localKeys.length === 0 && (encrypts || (signs && sends))) refuse('localKeys', 'as2-needs-own-key');
  const verifies = signs && (!sends || settings.mdn !== 'none');
  if (settings.partnerCertificates.length === 0 && (verifies || (encrypts && sends)))
    refuse('partnerCertificates', 'as2-needs-certificate');
  if (settings.clientKey && !settings.clientCertificate) refuse('clientCertificate', 'client-certificate-missing');
  if (settings.auth.type === 'oauth2' && !settings.auth.tokenUrl) refuse('auth.tokenUrl', 'login-incomplete');
}

export const as2 = definePortType({
  fields,
  schema: fields.superRefine(checkTogether),
  defaultConcurrency: 48,
  receiveLabel: 'receive',
  acceptsIncoming: true,
  host: (settings) => parseWebAddress(settings.url)?.hostname ?? '',
  stages: ({ url }) => stagesToLogin(/^https:/i.test(url)),
  sendSetting: 'url',
  canSend: (settings) => settings.url !== '',
  canReceive: () => false,
});
