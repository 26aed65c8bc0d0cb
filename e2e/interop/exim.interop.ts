import { expect, onTestFinished, test } from 'vitest';
import { startExim } from '../servers/exim';
import { alertApp, channelNow, entered, raise } from '../support/alert-rig';

async function withChannel(tls, smtp = {}, fields = {}) {
  const exim = await startExim(tls);
  onTestFinished(exim.stop);
  const app = await alertApp();
  const channel = await app.call('createAlertChannel', {
    type: 'email',
    smtp: { ...exim.settings, ...smtp },
    ...fields,
  });
  const mailsOf = (mailbox) => expect.poll(() => exim.mailsOf(mailbox), { timeout: 30_000 });
  return { app, channel, mailsOf, sendTest: () => app.call('testAlertChannel', { id: channel.id }) };
}

test.each(['none', 'starttls', 'implicit'])('with TLS %s, an alert in Chinese reaches each mailbox', async (tls) => {
  const { app, channel, mailsOf } = await withChannel(
    tls,
    { to: ['ops@example.com', 'night@example.com'] },
    { locale: 'zh' },
  );
  await raise(app, ['华东订单'], entered());
  await app.pass(60_000);
  const mail = { subject: expect.stringContaining('华东订单'), text: expect.stringContaining('files.example.com') };
  for (const mailbox of ['ops', 'night']) await mailsOf(mailbox).toMatchObject([mail]);
  expect(await channelNow(app, { channel })).toMatchObject({ pending: 0, lastFailure: null });
});

test('a test that reaches one of two recipients names the other', async () => {
  const { sendTest, mailsOf } = await withChannel('starttls', { to: ['ops@example.com', 'gone@example.com'] });
  expect(await sendTest()).toEqual({
    ok: false,
    isPartial: true,
    message: expect.stringContaining('gone@example.com'),
  });
  await mailsOf('ops').toHaveLength(1);
});

test.each([
  ['a wrong password', { password: 'wrong-password' }, /535/],
  ['no login', { username: '', password: '' }, /550/],
  ['no known recipient', { to: ['gone@example.com'] }, /550/],
  ['an unknown CA', { caCertificate: '' }, /certificate/],
])('%s is reported with its cause', async (_, smtp, message) => {
  const { sendTest } = await withChannel('starttls', smtp);
  expect(await sendTest()).toEqual({ ok: false, message: expect.stringMatching(message) });
});
