import { createHmac } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import {
  addMailbox,
  addReceiver,
  alertApp,
  channelNow,
  entered,
  loginRefused,
  raise,
  refused,
  resolved,
} from '@/e2e/support/alert-rig';
import { minutes, numbered } from '@/e2e/support/engine-rig';
import { causeCodes } from '@/lib/model/cause';

const textOf = {
  slack: (json) => json.text,
  teams: (json) => json.attachments[0].content.body[0].text,
  dingtalk: (json) => json.text.content,
  wecom: (json) => json.text.content,
  feishu: (json) => json.content.text,
};
const hmac = (key, message) => createHmac('sha256', key).update(message).digest('base64');

describe('alert messages', () => {
  it('gives the cause, the next step and the contact, in the channel’s language and time zone', async () => {
    const app = await alertApp();
    const english = await addMailbox(app);
    const chinese = await addMailbox(app, {}, { locale: 'zh', timeZone: 'Asia/Shanghai' });
    await app.call('createPort', { id: 'acme', type: 'http', settings: {}, contact: 'Desk\r\nBcc: x@example.com' });
    await raise(app, ['acme'], entered());
    await app.pass(2000);
    expect(english.mails[0].text.trim().split('\n')).toEqual([
      'Breakwater: Port acme is in backoff',
      'Cause: The connection to files.example.com was refused.',
      'Next step: Ask the partner whether their server is running, and check the host and the TCP port.',
      'It failed 3 times on instance main. Automation skips it until Mar 1, 2027, 09:00:00 UTC.',
      '12 files are waiting.',
      'Once it is fixed, send a file by hand or save the port’s settings to resume at once.',
      'Time: Mar 1, 2027, 08:00:00 UTC',
      'Partner’s contact: Desk Bcc: x@example.com',
      'Server’s text: connect ECONNREFUSED',
    ]);
    expect(english.mails[0].headerNames).not.toContain('bcc');
    expect(chinese.mails[0]).toMatchObject({
      subject: 'Breakwater：端口 acme 已进入退避状态',
      text: expect.stringContaining('17:00:00'),
    });
  });

  it('makes one digest of 200 ports for mail and chat, and one webhook for each', async () => {
    const app = await alertApp();
    const [mailbox, chat, hook] = [
      await addMailbox(app),
      await addReceiver(app, { type: 'wecom' }),
      await addReceiver(app),
    ];
    const portIds = numbered(200, '订单');
    for (let from = 0; from < 200; from += 40) {
      await raise(app, portIds.slice(from, from + 40), entered());
      await app.pass(1000);
    }
    await app.pass(minutes(1));
    expect(hook.accepted.map(({ portId }) => portId)).toEqual(portIds);
    expect(mailbox.mails).toMatchObject([{ subject: 'Breakwater: 200 alerts on 200 ports' }]);
    expect(mailbox.mails[0].text).toContain(portIds.join(', '));
    expect(chat.accepted.map(textOf.wecom)).toEqual([
      expect.stringMatching(/200 ports entered backoff.*refused.*and \d+ more/s),
    ]);
  });

  it('slows to a message a minute in a long storm, but a refused login still goes in seconds', async () => {
    const app = await alertApp();
    const chat = await addReceiver(app, { type: 'dingtalk' });
    for (const id of numbered(100)) {
      await raise(app, [id], entered());
      await app.pass(3000);
    }
    expect(chat.accepted).toHaveLength(9);
    await raise(app, ['locked'], loginRefused);
    await app.pass(2000);
    expect(textOf.dingtalk(chat.accepted.at(-1))).toMatch(/login was refused on 1 port.*Ports: locked/s);
    expect((await channelNow(app, chat)).pending).toBe(0);
  });

  it('groups by cause alone when many hosts fail together', async () => {
    const app = await alertApp();
    const mailbox = await addMailbox(app);
    for (const id of numbered(20)) await raise(app, [id], entered({ code: 'timeout', host: `${id}.example.com` }));
    await app.pass(2000);
    expect(mailbox.mails[0].text).toContain(
      '20 ports entered backoff\nCause: No answer came from the partner in time.',
    );
  });

  it('says in a digest how many of its ports are still failing', async () => {
    const app = await alertApp();
    const mailbox = await addMailbox(app);
    await raise(app, numbered(5), entered());
    await raise(app, numbered(4), resolved);
    await raise(app, numbered(1), entered());
    await app.pass(2000);
    expect(mailbox.mails[0].text).toContain('Still failing: 2 of these ports.');
    expect(mailbox.mails[0].text).toContain('The longest lasted 2 h.');
  });

  it.each([
    ['slack', 4000],
    ['teams', 12_000],
    ['dingtalk', 4000],
    ['wecom', 2048],
    ['feishu', 9000],
  ])('keeps users’ text as text, and within the size limit, for %s', async (type, mostBytes) => {
    const app = await alertApp();
    const chat = await addReceiver(app, { type, locale: 'zh' });
    const name = '<!channel> <@all> <at user_id="all"></at> [x](https://example.com)\n**x**';
    await raise(app, ['acme'], { event: 'files.error', count: 1, names: [name], cause: refused });
    await app.pass(5000);
    const text = textOf[type](chat.accepted[0]);
    expect(text).toContain('!channel');
    expect(text).not.toMatch(type === 'slack' ? /<|\n\*/ : /<|\]\(|\n\*/);

    for (const code of causeCodes)
      await raise(app, numbered(20, '长'.repeat(90)), entered({ code, host: `${code}.example.com` }));
    await app.pass(5000);
    expect(Buffer.byteLength(textOf[type](chat.accepted[1]))).toBeLessThanOrEqual(mostBytes);
    expect(chat.accepted).toHaveLength(2);
  });

  it('signs for DingTalk and Feishu', async () => {
    const app = await alertApp();
    const secret = 'SEC0123456789';
    const [dingtalk, feishu] = [
      await addReceiver(app, { type: 'dingtalk', secret }),
      await addReceiver(app, { type: 'feishu', secret }),
    ];
    for (const { channel } of [dingtalk, feishu])
      expect(await app.call('testAlertChannel', { id: channel.id })).toEqual({ ok: true });
    const now = app.clock.now();
    expect(Object.fromEntries(dingtalk.posts[0].url.searchParams)).toEqual({
      key: 'query-token-5678',
      timestamp: String(now),
      sign: hmac(secret, `${now}\n${secret}`),
    });
    expect(feishu.accepted[0]).toMatchObject({
      timestamp: String(now / 1000),
      sign: hmac(`${now / 1000}\n${secret}`, ''),
    });
  });

  it.each([
    ['dingtalk', '{"errcode":310000,"errmsg":"sign not match"}'],
    ['wecom', '{"errcode":93000}'],
    ['feishu', '{"code":19021}'],
    ['feishu', '<html>A captive portal</html>'],
  ])('takes a 200 from %s with %s for a failure', async (type, body) => {
    const app = await alertApp();
    const chat = await addReceiver(app, { type });
    chat.reply = () => ({ body });
    await raise(app, ['acme'], entered());
    await app.pass(2000);
    expect(await channelNow(app, chat)).toMatchObject({
      pending: 1,
      lastFailure: { message: expect.stringContaining(body) },
    });
  });

  it.each([
    ['dingtalk', { body: '{"errcode":430101}' }, 1],
    ['dingtalk', { body: '{"errcode":"430104"}' }, 1],
    ['feishu', { body: '{"code":9499}' }, 90],
    ['teams', { status: 400, body: '{"error":{"code":"InvalidRequestContent"}}' }, 90],
  ])('goes on when %s refuses a message with %o', async (type, refusal, withinMinutes) => {
    const app = await alertApp();
    const chat = await addReceiver(app, { type });
    chat.reply = ({ body }) => (body.includes('unwelcome') ? refusal : {});
    await raise(app, ['unwelcome'], entered());
    await app.pass(minutes(withinMinutes));
    await raise(app, ['acme'], entered());
    await app.pass(minutes(6));
    expect(chat.posts.at(-1).body).toMatch(/^(?!.*unwelcome).*acme/s);
  });

  it.each([
    ['teams', '{"error":{"code":"WorkflowTriggerIsNotEnabled"}}'],
    ['teams', '{"error":{"code":"MissingApiVersionParameter"}}'],
    ['feishu', '{"code":19021}'],
  ])('keeps the alerts while %s refuses the sender with 400 %s', async (type, body) => {
    const app = await alertApp();
    const chat = await addReceiver(app, { type });
    chat.reply = () => ({ status: 400, body });
    await raise(app, ['acme'], entered());
    await app.pass(minutes(120));
    chat.reply = () => ({});
    await app.pass(minutes(6));
    expect(JSON.stringify(chat.accepted)).toContain('acme');
  });

  it.each([130_101, 410_100])('stays away for the ten minutes that DingTalk blocks a bot with %i', async (errcode) => {
    const app = await alertApp();
    const chat = await addReceiver(app, { type: 'dingtalk' });
    chat.reply = () => ({ body: JSON.stringify({ errcode }) });
    await raise(app, ['acme'], entered());
    await app.pass(minutes(10));
    expect(chat.posts).toHaveLength(1);
    await app.pass(2000);
    expect(chat.posts).toHaveLength(2);
  });
});
