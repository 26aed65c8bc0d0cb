import { EventEmitter, once } from 'node:events';
import { text } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { certificates } from './certificates';

export type Mail = {
  from: string;
  to: string[];
  subject: string;
  text: string;
  headerNames: string[];
  isSecure: boolean;
};

/** A real SMTP server on loopback. With `password` it demands a login. It refuses recipients that begin with "nobody". */
export async function startSmtpServer({ tls = 'none', password = '', keyPair = undefined } = {}) {
  const mails: Mail[] = [];
  const logins: string[] = [];
  const events = new EventEmitter();
  const server = new SMTPServer({
    secure: tls === 'implicit',
    ...(tls === 'none' ? { disabledCommands: ['STARTTLS'] } : (keyPair ?? certificates().valid)),
    allowInsecureAuth: true,
    authOptional: !password,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth(auth, _session, answer) {
      logins.push(auth.password);
      if (auth.password === password) answer(null, { user: auth.username });
      else answer(new Error(`${auth.password} is not the password`));
    },
    onRcptTo: ({ address }, _session, answer) =>
      answer(address.startsWith('nobody') ? new Error('No such user') : null),
    async onData(stream, { envelope, secure }, answer) {
      const mail = await PostalMime.parse(await text(stream));
      mails.push({
        from: envelope.mailFrom.address,
        to: envelope.rcptTo.map(({ address }) => address),
        subject: mail.subject,
        text: mail.text,
        headerNames: mail.headers.map(({ key }) => key),
        isSecure: secure,
      });
      answer();
      events.emit('mail');
    },
  });
  // A client that refuses the certificate hangs up, and that is an error to the server.
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const tcpPort: number = server.server.address().port;

  return {
    mails,
    logins,
    tcpPort,
    /** The `smtp` of a channel that reaches this server. */
    settings: {
      host: '127.0.0.1',
      tcpPort,
      tls,
      from: 'breakwater@example.com',
      to: ['ops@example.com'],
      ...(tls !== 'none' && { caCertificate: certificates().ca }),
      ...(password && { username: 'mailer', password }),
    },
    /** The first mail whose subject or text matches, when it has come. */
    async mailLike(pattern: RegExp): Promise<Mail> {
      for (;;) {
        const mail = mails.find(({ subject, text }) => pattern.test(`${subject}\n${text}`));
        if (mail) return mail;
        await once(events, 'mail');
      }
    },
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
