import addressparser from 'nodemailer/lib/addressparser';
import * as z from 'zod';
import type { Channel } from '@/db/alerts/channels';
import type { ParsedInputOf } from '@/lib/model/contract';
import { hostName, spreadSmtpAddress } from '@/lib/model/port-types/pasted';
import { checkCertificates } from '@/lib/net/certificates';
import { check, type FieldProblems } from '../validation';

type Smtp = NonNullable<Channel['smtp']>;
type TypedSmtp = NonNullable<ParsedInputOf<'createAlertChannel'>['smtp']>;

/** Where the password goes, and how safely. */
const destinationFields = ['host', 'tcpPort', 'tls', 'caCertificate'] as const;

/** The addresses of "a@example.com; Name <b@example.com>". Null if any part is none. */
function addressesIn(text: string): string[] | null {
  const entries = addressparser(text.replace(/[，；\r\n]/g, ','), { flatten: true });
  const addresses = entries.map(({ address }) => address ?? '');
  const isAddress = (address: string): boolean =>
    z.email({ pattern: z.regexes.unicodeEmail }).safeParse(address).success;
  // Addresses with only a space between them would be read as one, with the rest as its name.
  const isSound = entries.every(({ name, address }) => !name.includes('@') || name === address);
  return addresses.length > 0 && isSound && addresses.every(isAddress) ? addresses : null;
}

type CheckedSmtp = { smtp: Smtp; password: string; problems: FieldProblems };

/** Tidies what was typed. The saved password is kept only while it would go to the same server, as safely. */
export async function checkSmtp(typed: TypedSmtp, saved?: { smtp: Smtp; password: string }): Promise<CheckedSmtp> {
  const {
    password: typedPassword,
    tls = 'starttls',
    tcpPort = tls === 'implicit' ? 465 : 587,
    username,
    caCertificate,
    from,
    ...rest
  } = spreadSmtpAddress(typed) as TypedSmtp;
  const host = check(hostName(), rest.host, 'smtp', 'host');
  const problems: FieldProblems = { ...host.problems };
  const recipients = rest.to.map(addressesIn);
  const smtp: Smtp = {
    host: host.value ?? '',
    tcpPort,
    tls,
    username,
    caCertificate: caCertificate.replaceAll('\r\n', '\n'),
    from,
    to: [...new Set(recipients.flatMap((addresses) => addresses ?? []))],
  };
  if (recipients.includes(null)) problems['smtp.to'] = { code: 'format-email' };
  if (addressesIn(from)?.length !== 1) problems['smtp.from'] = { code: 'format-email' };
  for (const name of ['from', 'username'] as const) {
    if (/\p{Cc}/u.test(smtp[name])) problems[`smtp.${name}`] = { code: 'line-break' };
  }
  const { caCertificate: unreadable } = await checkCertificates(smtp);
  if (unreadable) problems['smtp.caCertificate'] = unreadable;

  const hasMoved = destinationFields.some((name) => saved?.smtp[name] !== smtp[name]);
  const password = typedPassword ?? (username ? (saved?.password ?? '') : '');
  if (password && typedPassword === undefined && hasMoved) problems['smtp.password'] = { code: 'secret-again' };
  if (username && !password) problems['smtp.password'] = { code: 'required' };
  if (password && !username) problems['smtp.username'] = { code: 'required' };
  return { smtp, password, problems };
}
