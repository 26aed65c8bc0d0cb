import type { Socket } from 'node:net';
import { createTransport } from 'nodemailer';
import type { ChannelFailure } from '@/db/schema/alerts';
import type { ChannelView } from '@/lib/model/contract/alerts';
import { type ProxySettings, proxyFor } from '@/lib/model/proxy';
import { TransportError } from '@/lib/model/transport-error';
import { secureContextFor, trustOptions } from '@/lib/net/certificates';
import { openTunnel } from '@/lib/net/proxy/open-tunnel';
import { Redactor } from '@/lib/net/redactor';
import type { Message, TextStyle } from './compose';
import { failureDetail, type Outcome, proxyFailure, silenceMs, tryTimeoutMs } from './outcome';

type Smtp = NonNullable<ChannelView['smtp']>;
type MailError = Error & { code?: string; responseCode?: number };

/** Mail goes as plain text, in which nothing is markup. */
export const mailStyle: TextStyle = { mostBytes: 200_000, lineBreak: '\n', escape: (line) => line };

const failureByCode: Record<string, ChannelFailure['code']> = {
  EAUTH: 'login',
  ETLS: 'tls',
  ETIMEDOUT: 'timeout',
  EENVELOPE: 'refused',
  EMESSAGE: 'refused',
};

function failureCodeOf({ code = '', message }: MailError, signal: AbortSignal): ChannelFailure['code'] {
  if (signal.aborted) return 'timeout';
  // Nodemailer puts its own code in place of a failed handshake's.
  return failureByCode[code] ?? (/certificate|SSL routines/i.test(message) ? 'tls' : 'connection');
}

/** The password also as the two usual logins encode it, in case the server echoes the command. */
function redactorFor({ username }: Smtp, password: string): Redactor {
  const encoded = [password, `\0${username}\0${password}`].map((text) => Buffer.from(text).toString('base64'));
  return new Redactor(password ? [password, ...encoded] : []);
}

export async function sendMail(
  smtp: Smtp,
  password: string,
  { id, subject, text }: Message & { id: string },
  way: ProxySettings,
  signal: AbortSignal,
): Promise<Outcome> {
  const proxy = proxyFor(smtp.host, way);
  let connection: Socket | undefined;
  try {
    if (proxy) connection = await openTunnel(smtp, proxy, silenceMs, signal);
  } catch (error) {
    if (!(error instanceof TransportError)) throw error;
    return { isSent: false, failure: proxyFailure(error.cause) ?? { code: 'timeout', detail: smtp.host } };
  }
  const transport = createTransport({
    connection,
    host: smtp.host,
    port: smtp.tcpPort,
    secure: smtp.tls === 'implicit',
    requireTLS: smtp.tls === 'starttls',
    ignoreTLS: smtp.tls === 'none',
    tls: trustOptions(secureContextFor(smtp)),
    auth: smtp.username ? { user: smtp.username, pass: password } : undefined,
    connectionTimeout: tryTimeoutMs,
    greetingTimeout: tryTimeoutMs,
    socketTimeout: tryTimeoutMs,
  });
  const detailOf = (reply: string): string => failureDetail(redactorFor(smtp, password).clean(reply));
  try {
    const { rejected } = await transport.sendMail({
      from: smtp.from,
      to: smtp.to,
      subject,
      text,
      messageId: `<${id}@breakwater.invalid>`,
      headers: { 'Auto-Submitted': 'auto-generated' },
      signal,
    });
    if (rejected.length === 0) return { isSent: true };
    return { isSent: true, failure: { code: 'recipients', detail: detailOf(rejected.join(', ')) } };
  } catch (thrown) {
    const error = thrown as MailError;
    return {
      isSent: false,
      failure: { code: failureCodeOf(error, signal), detail: detailOf(error.message) },
      isMessageRefused: error.code === 'EMESSAGE' && (error.responseCode ?? 0) >= 500,
    };
  } finally {
    connection?.destroy();
  }
}
