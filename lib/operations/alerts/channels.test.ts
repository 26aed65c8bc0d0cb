import { describe, expect, it } from 'vitest';
import { certificates } from '@/e2e/servers/certificates';
import { freePort } from '@/e2e/servers/free-port';
import { addMailbox, addReceiver, alertApp, channelNow, entered, raise } from '@/e2e/support/alert-rig';
import { testApp } from '@/e2e/support/test-app';

const password = 'mail-password-1234';
const sendTest = (app, { channel }) => app.call('testAlertChannel', { id: channel.id });

describe('alert channels', () => {
  it.each(['none', 'starttls', 'implicit'])('sends a test mail with TLS %s', async (tls) => {
    const app = await testApp();
    const to = [' a@example.com；Desk <b@example.com>\r\n', 'a@example.com'];
    const mailbox = await addMailbox(app, { tls, password }, { smtp: { to, from: '告警 <alerts@example.com>' } });
    expect(await sendTest(app, mailbox)).toEqual({ ok: true });
    expect(mailbox.mails).toMatchObject([
      {
        subject: 'Breakwater: Test message',
        from: 'alerts@example.com',
        to: ['a@example.com', 'b@example.com'],
        isSecure: tls !== 'none',
      },
    ]);
  });

  it.each([
    ['that offers no STARTTLS', { tls: 'none' }, { tls: 'starttls' }],
    ['whose certificate is unknown', { tls: 'starttls' }, { caCertificate: '' }],
    ['whose certificate has expired', { tls: 'implicit', keyPair: certificates().expired }, {}],
    ['whose certificate is another’s', { tls: 'starttls', keyPair: certificates().wrongName }, {}],
  ])('sends no password to a server %s', async (_, server, smtp) => {
    const app = await testApp();
    const mailbox = await addMailbox(app, { ...server, password }, { smtp });
    expect((await sendTest(app, mailbox)).message).toMatch(/^No secure connection/);
    expect(mailbox.logins).toEqual([]);
  });

  it('names the recipients that were refused, and does not write to the others again', async () => {
    const app = await alertApp();
    const mailbox = await addMailbox(app, {}, { smtp: { to: ['ops@example.com', 'nobody@example.com'] } });
    await raise(app, ['acme'], entered());
    await app.pass(60_000);
    expect(mailbox.mails).toHaveLength(1);
    expect((await channelNow(app, mailbox)).lastFailure.message).toMatch(/Some recipients.*nobody@example.com/);
  });

  it('needs the password again when it would go elsewhere', async () => {
    const app = await testApp();
    const mailbox = await addMailbox(app, { tls: 'starttls', password });
    const { id, smtp } = mailbox.channel;
    for (const change of [
      { host: 'localhost' },
      { tcpPort: await freePort() },
      { tls: 'none' },
      { caCertificate: '' },
    ]) {
      await expect(app.call('saveAlertChannel', { id, smtp: { ...smtp, ...change } })).rejects.toMatchObject({
        fields: { 'smtp.password': expect.stringMatching(/^Enter this again/) },
      });
    }
    await app.call('saveAlertChannel', { id, name: 'On call' });
    await app.call('saveAlertChannel', {
      id,
      smtp: { ...smtp, host: ` smtp://127.0.0.1:${smtp.tcpPort} `, to: ['b@example.com'] },
    });
    expect(await sendTest(app, mailbox)).toEqual({ ok: true });
    expect(await channelNow(app, mailbox)).toMatchObject({
      name: 'On call',
      destination: 'b@example.com',
      hasSecret: true,
    });
  });

  it('shows no secret in an answer, a log or the database, even when the service echoes it', async () => {
    const app = await alertApp();
    const secret = 'signing-secret-9012';
    const hook = await addReceiver(app, { secret });
    await app.call('saveAlertChannel', {
      id: hook.channel.id,
      url: hook.url.replace('//', '//user:url-password-3456@'),
    });
    hook.reply = ({ url, headers }) => ({
      status: 404,
      body: `Cannot POST ${url.pathname} ${url.search} ${secret} ${headers.authorization}`,
    });
    const mailbox = await addMailbox(app, { password: 'another' }, { smtp: { password } });
    await raise(app, ['acme'], entered());
    await app.pass(2000);
    const { authorization } = hook.posts[0].headers;
    expect(authorization).toBe(`Basic ${btoa('user:url-password-3456')}`);

    const { q, t } = app.store.read;
    const seen = JSON.stringify([
      hook.channel,
      await sendTest(app, hook),
      await sendTest(app, mailbox),
      await app.call('listAlertChannels'),
      await q.select().from(t.alertChannels),
      await q.select().from(t.applicationLog),
      await q.select().from(t.auditLog),
    ]);
    expect(seen).toMatch(/HTTP 404 Cannot POST.*The login was refused/);
    for (const hidden of [secret, password, 'path-token', 'query-token', 'url-password', authorization])
      expect(seen).not.toContain(hidden);
  });

  it('follows no redirect, reads only the start of a reply, and names a refused connection', async () => {
    const app = await testApp();
    const [hook, other] = [await addReceiver(app), await addReceiver(app)];
    hook.reply = () => ({ status: 307, headers: { location: other.url } });
    expect((await sendTest(app, hook)).message).toMatch(/redirect/);
    expect(other.posts).toEqual([]);
    hook.reply = () => ({ status: 500, body: 'x'.repeat(5_000_000) });
    expect((await sendTest(app, hook)).message.length).toBeLessThan(400);
    other.stop();
    expect((await sendTest(app, other)).message).toMatch(/could not be reached.*ECONNREFUSED/);
    expect((await channelNow(app, other)).lastFailure.message).toMatch(/ECONNREFUSED/);
  });

  const smtp = { host: '127.0.0.1', from: 'a@example.com', to: ['b@example.com'] };
  it.each([
    ['url', { type: 'slack' }],
    ['url', { type: 'webhook', url: 'ftp://127.0.0.1/x' }],
    ['secret', { type: 'webhook', url: 'http://127.0.0.1/', secret: 'whsec_short' }],
    ['secret', { type: 'slack', url: 'http://127.0.0.1/', secret: 'unused' }],
    ['timeZone', { type: 'email', smtp, timeZone: 'Mars/Olympus' }],
    ['smtp', { type: 'email' }],
    ['smtp.host', { type: 'email', smtp: { ...smtp, host: 'mail server' } }],
    ['smtp.to', { type: 'email', smtp: { ...smtp, to: ['ops'] } }],
    ['smtp.to', { type: 'email', smtp: { ...smtp, to: ['a@example.com b@example.com'] } }],
    ['smtp.from', { type: 'email', smtp: { ...smtp, from: 'a@example.com\r\nBcc: c@example.com' } }],
    ['smtp.password', { type: 'email', smtp: { ...smtp, username: 'mailer' } }],
    ['smtp.caCertificate', { type: 'email', smtp: { ...smtp, caCertificate: 'none' } }],
  ])('refuses a bad %s in %j', async (field, channel) => {
    const { call } = await testApp();
    const { fields } = await call('createAlertChannel', channel).catch((error) => error);
    expect(Object.keys(fields)).toEqual([field]);
  });

  it('forgets what waits when a channel is switched off or deleted', async () => {
    const app = await alertApp();
    const chats = [await addReceiver(app, { type: 'slack' }), await addReceiver(app, { type: 'slack' })];
    await raise(app, ['acme'], entered());
    await app.idle();
    await app.call('saveAlertChannel', { id: chats[0].channel.id, enabled: false });
    await app.call('saveAlertChannel', { id: chats[0].channel.id, enabled: true });
    await app.call('deleteAlertChannel', { id: chats[1].channel.id });
    await app.pass(60_000);
    expect(chats.flatMap(({ posts }) => posts)).toEqual([]);
    expect(await app.store.read.q.select().from(app.store.read.t.alertOutbox)).toEqual([]);
    await expect(sendTest(app, chats[1])).rejects.toMatchObject({ kind: 'not-found' });
  });
});

it('calls an unnamed channel after its present recipient, and refuses a stale save', async () => {
  const { call } = await testApp();
  const smtp = { host: 'smtps://mail.invalid', from: 'b@example.com', to: ['old@example.com'] };
  const { id, revision, ...created } = await call('createAlertChannel', { type: 'email', smtp });
  expect(created).toMatchObject({ name: 'old@example.com', smtp: { tls: 'implicit', tcpPort: 465 } });
  const saved = await call('saveAlertChannel', { id, revision, smtp: { ...smtp, to: ['new@example.com'] } });
  expect(saved.name).toBe('new@example.com');
  await expect(call('saveAlertChannel', { id, revision, smtp })).rejects.toMatchObject({ code: 'channel-changed' });
});
