import { describe, expect, it } from 'vitest';
import { updateState } from '@/db/ports/state';
import { addReceiver, alertApp } from '@/e2e/support/alert-rig';
import { hours, minutes } from '@/e2e/support/engine-rig';
import { postgresUrl } from '@/e2e/support/test-store';

async function withLimits(alertLimits) {
  const app = await alertApp();
  const hook = await addReceiver(app);
  await app.call('createPort', {
    id: 'acme',
    type: 'http',
    settings: { url: hook.url, receiveUrl: hook.url },
    alertLimits,
  });
  return { app, hook };
}

const queue = ({ call }, name) => call('queueFile', { portId: 'acme', name, body: new Blob([name]).stream() });

describe('limit alerts', () => {
  it('tells once of a backlog that is too old, over a restart, and again of the next', async () => {
    let { app, hook } = await withLimits({ oldestUnsentSeconds: 600 });
    const files = [await queue(app, 'a')];
    await app.pass(minutes(1));
    files.push(await queue(app, 'b'));
    await app.pass(minutes(9) - 1);
    expect(hook.accepted).toEqual([]);
    await app.pass(1);
    expect(hook.accepted).toMatchObject([
      { event: 'limit.oldest-unsent', portId: 'acme', since: files[0].createdAt, limitSeconds: 600, filesWaiting: 2 },
    ]);

    app = await app.restart();
    for (const { id } of files) {
      await app.pass(minutes(5));
      await app.call('deleteFile', { id });
    }
    await app.pass(minutes(5));
    expect(hook.accepted).toHaveLength(1);
    await queue(app, 'c');
    await app.pass(minutes(10));
    expect(hook.accepted).toHaveLength(2);
  });

  it('tells once of each silence', async () => {
    const { app, hook } = await withLimits({ sinceReceivedSeconds: 600 });
    await app.pass(minutes(30));
    await app.store.write(async (tx) => {
      await updateState(tx, 'acme', { lastReceivedAt: tx.now });
      tx.touch('files', 'acme');
    });
    await app.pass(minutes(30));
    expect(hook.accepted.map(({ event, at }) => [event, at])).toEqual([
      ['limit.nothing-received', '2027-03-01T08:10:00.000Z'],
      ['limit.nothing-received', '2027-03-01T08:40:00.000Z'],
    ]);
  });

  it('follows a limit that is saved later, and forgets one that is taken away', async () => {
    const { app, hook } = await withLimits({ sinceReceivedSeconds: 600 });
    await queue(app, 'a');
    await app.pass(minutes(5));
    await app.call('savePort', { id: 'acme', alertLimits: { sinceReceivedSeconds: null, oldestUnsentSeconds: 60 } });
    await app.pass(minutes(30));
    expect(hook.accepted).toMatchObject([{ event: 'limit.oldest-unsent', at: '2027-03-01T08:05:01.000Z' }]);
  });

  it('is silent during a hold, and for five minutes after', async () => {
    const { app, hook } = await withLimits({ oldestUnsentSeconds: 600 });
    await app.call('holdPort', { id: 'acme', until: '2027-03-01T09:00:00Z', reason: 'Maintenance' });
    await queue(app, 'a');
    await app.pass(hours(1.5));
    expect(hook.accepted).toMatchObject([{ at: '2027-03-01T09:05:00.000Z' }]);
  });

  it.runIf(postgresUrl)('tells once in a cluster', async () => {
    const { app, hook } = await withLimits({ sinceReceivedSeconds: 60 });
    const second = await alertApp({ place: app.place, instance: 'second' });
    await app.clock.advance(minutes(2), () => Promise.all([app.idle(), second.idle()]));
    await hook.postLike();
    expect(hook.accepted).toHaveLength(1);
  });
});
