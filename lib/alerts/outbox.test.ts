import { createHmac } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { mostPending } from '@/db/alerts/outbox';
import { retireRun } from '@/db/instances';
import { freePort } from '@/e2e/servers/free-port';
import { addMailbox, addReceiver, alertApp, channelNow, ended, entered, raise, refused } from '@/e2e/support/alert-rig';
import { backgroundApp } from '@/e2e/support/background-app';
import { hours, minutes, numbered } from '@/e2e/support/engine-rig';
import { postgresUrl } from '@/e2e/support/test-store';
import { claimBatch } from './claims';

const told = ({ accepted }) => accepted.map(({ event, portId }) => `${event} ${portId}`);

describe('the alert outbox', () => {
  it('tells once of the start and once of the end of 100 failures with a restart among them', async () => {
    let app = await backgroundApp();
    const hook = await addReceiver(app);
    const mailbox = await addMailbox(app);
    await app.call('createPort', {
      id: 'acme',
      type: 'http',
      settings: { url: `http://127.0.0.1:${await freePort()}/in` },
      automation: { retryIntervalSeconds: 1 },
      backoffPolicy: { stepSeconds: 5, maxSeconds: 5 },
    });
    await app.call('queueFile', { portId: 'acme', name: 'a.json', body: new Blob(['{}']).stream() });
    await app.pass(minutes(4));
    app = await app.restart();
    await app.pass(minutes(5));
    expect((await app.call('getPort', { id: 'acme' })).status.backoff[0].failures).toBeGreaterThan(100);

    const partner = await addReceiver(app, { enabled: false });
    await app.call('savePort', { id: 'acme', settings: { url: partner.url } });
    await app.pass(minutes(1));
    expect(told(hook)).toEqual(['backoff.entered acme', 'backoff.ended acme', 'incident.resolved acme']);
    expect(hook.accepted[1]).toMatchObject({ reason: 'saved', durationMs: minutes(9) - 2000, filesWaited: 1 });
    expect(mailbox.mails.map(({ subject }) => subject)).toEqual([
      'Breakwater: Port acme is in backoff',
      'Breakwater: The incident on port acme is resolved',
    ]);
  });

  it('signs each webhook as Standard Webhooks says, at once', async () => {
    const app = await alertApp();
    const hook = await addReceiver(app);
    await raise(app, ['订单'], entered());
    await app.idle();
    const [{ headers, body, json }] = hook.posts;
    const key = Buffer.from(hook.channel.generatedSecret.replace('whsec_', ''), 'base64');
    const signed = `${headers['webhook-id']}.${app.clock.now() / 1000}.${body}`;
    expect(headers['webhook-signature']).toBe(`v1,${createHmac('sha256', key).update(signed).digest('base64')}`);
    expect(json).toMatchObject({
      id: headers['webhook-id'],
      event: 'backoff.entered',
      portId: '订单',
      at: '2027-03-01T08:00:00.000Z',
      resumeAt: '2027-03-01T09:00:00.000Z',
      cause: { code: 'connection-refused', message: 'The connection to files.example.com was refused.' },
    });
  });

  it('retries with one id, keeps the order over a restart, and logs the failure once', async () => {
    let app = await alertApp();
    const hook = await addReceiver(app);
    hook.reply = () => ({ status: 500, body: 'down' });
    await raise(app, ['a', 'b'], entered());
    await raise(app, ['a'], ended);
    await app.pass(minutes(1));
    expect(hook.posts.map(({ headers }) => Number(headers['webhook-timestamp']) % 3600)).toEqual([0, 2, 6, 14, 30]);
    expect(new Set(hook.posts.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
    expect(await channelNow(app, hook)).toMatchObject({
      pending: 3,
      lastFailure: { message: 'The service refused the message: HTTP 500 down' },
    });

    app = await app.restart();
    hook.reply = () => ({});
    await app.pass(minutes(1));
    expect(told(hook)).toEqual(['backoff.entered a', 'backoff.entered b', 'backoff.ended a']);
    expect(await channelNow(app, hook)).toMatchObject({ pending: 0, lastFailure: null });
    expect((await app.call('listApplicationLog', { level: 'error' })).items).toHaveLength(1);
  });

  it('lets a hung channel hold up no other, and sends its message again after a restart', async () => {
    let app = await alertApp();
    const [hung, healthy] = [await addReceiver(app), await addReceiver(app)];
    hung.reply = () => 'hang';
    await raise(app, ['a', 'b'], entered());
    await Promise.all([hung.postLike(), healthy.postLike(({ portId }) => portId === 'b')]);
    hung.reply = () => ({});
    app = await app.restart();
    await app.idle();
    expect(told(hung)).toEqual(told(healthy));
    expect(hung.posts[1].body).toBe(hung.posts[0].body);
  });

  it('waits as long as Retry-After asks, unless the channel is saved', async () => {
    const app = await alertApp();
    const hook = await addReceiver(app);
    hook.reply = () => ({ status: 429, headers: { 'retry-after': '900' } });
    await raise(app, ['a'], entered());
    await app.pass(minutes(14));
    expect(hook.posts).toHaveLength(1);
    hook.reply = () => ({});
    await app.call('saveAlertChannel', { id: hook.channel.id });
    await app.idle();
    expect(told(hook)).toEqual(['backoff.entered a']);
  });

  it('gives up a message that is refused for an hour, and says so in the next', async () => {
    const app = await alertApp();
    const hook = await addReceiver(app);
    hook.reply = ({ json }) => ({ status: json.portId === 'a' ? 422 : 200 });
    await raise(app, ['a', 'b', 'c'], entered());
    await app.pass(hours(1.5));
    expect(hook.accepted.map(({ portId, droppedBefore }) => [portId, droppedBefore])).toEqual([
      ['b', 1],
      ['c', undefined],
    ]);
  });

  it('switches a channel off on 410', async () => {
    const app = await alertApp();
    const hook = await addReceiver(app);
    hook.reply = () => ({ status: 410 });
    await raise(app, ['a', 'b'], entered());
    await app.pass(minutes(1));
    await raise(app, ['c'], entered());
    await app.pass(minutes(1));
    expect(hook.posts).toHaveLength(1);
    expect(await channelNow(app, hook)).toMatchObject({ enabled: false, pending: 0 });
  });

  it('keeps only the newest alerts of a channel that stays dead', async () => {
    const app = await alertApp();
    const hook = await addReceiver(app);
    hook.reply = () => ({ status: 503 });
    const { alerts } = app.store.read.t;
    const rows = numbered(mostPending + 5).map((portId) => ({ at: app.clock.now(), portId, alert: ended }));
    for (let from = 0; from < rows.length; from += 1000) {
      await app.store.write(async (tx) => {
        await tx.q.insert(alerts).values(rows.slice(from, from + 1000));
        tx.touch('alerts');
      });
    }
    await app.pass(2000);
    expect((await channelNow(app, hook)).pending).toBe(mostPending);
    expect(hook.posts.at(-1).json).toMatchObject({ portId: 'file-5.txt', droppedBefore: 5 });
  }, 60_000);

  it('groups the files that end as Error, port by port', async () => {
    const app = await alertApp();
    const hook = await addReceiver(app);
    for (const name of numbered(12)) {
      await raise(app, ['a', 'b'], { event: 'files.error', count: 1, names: [name], cause: refused });
      await app.pass(100);
    }
    await app.pass(1000);
    expect(hook.accepted).toMatchObject(['a', 'b'].map((portId) => ({ portId, count: 12, names: numbered(10) })));
  });

  describe.runIf(postgresUrl)('in a cluster', () => {
    it('sends each alert once, in order', async () => {
      const first = await alertApp();
      const second = await alertApp({ place: first.place, instance: 'second' });
      const hook = await addReceiver(first);
      const portIds = numbered(40);
      for (const [index, id] of portIds.entries()) await raise(index % 2 ? first : second, [id], entered());
      await hook.postLike(({ portId }) => portId === portIds.at(-1));
      await Promise.all([first.idle(), second.idle()]);
      expect(hook.accepted.map(({ portId }) => portId)).toEqual(portIds);
    });

    /** Its first try has failed, and the next is due in two seconds. */
    async function withAlertToRetry() {
      const first = await alertApp();
      const hook = await addReceiver(first);
      hook.reply = () => ({ status: 500 });
      await raise(first, ['a'], entered());
      await first.idle();
      hook.reply = () => ({});
      return { first, hook };
    }

    it('leaves a claim to an instance whose clock is a little ahead', async () => {
      const { first, hook } = await withAlertToRetry();
      await first.store.write((tx) => claimBatch({ ...tx, instance: 'ahead', now: tx.now + 2150 }, hook.channel.id));
      await first.pass(10_000);
      expect(told(hook)).toEqual([]);
    });

    it('takes over what a dead instance had claimed', async () => {
      const { first, hook } = await withAlertToRetry();
      await first.store.write(async (tx) => {
        await tx.q
          .insert(tx.t.instances)
          .values({ name: 'dead', runId: 'run', beat: 0, version: '', startedAt: 0, lastContactAt: 0 });
        await claimBatch({ ...tx, instance: 'dead', now: tx.now + 2000 }, hook.channel.id);
      });
      await first.pass(10_000);
      expect(told(hook)).toEqual([]);
      await first.store.write((tx) => retireRun(tx, 'run'));
      await first.idle();
      expect(told(hook)).toEqual(['backoff.entered a']);
    });
  });
});
