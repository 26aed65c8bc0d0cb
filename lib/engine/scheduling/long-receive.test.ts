import { expect, test, vi } from 'vitest';
import { httpRig, minutes, seconds } from '@/e2e/support/engine-rig';

/** A scheduled download is under way, and lasts until `finish`. Uploads meanwhile get `rig.answer`. */
async function downloading(automation = {}) {
  const base = await httpRig({ automation: { receiveSchedule: { everySeconds: 3600 }, ...automation } });
  const rig = {
    ...base,
    answer: undefined,
    finish: () => {},
    /** Moves the clock, which the port is looked at by, until the check holds. */
    soon: (check) => vi.waitFor(() => base.clock.advance(seconds(1)).then(check), { timeout: 20_000, interval: 20 }),
  };
  await rig.pass(minutes(60) - 1);
  await new Promise<void>((onBegun) => {
    rig.partner.script = ({ method }, response) => {
      if (method !== 'GET') return rig.answer;
      response.writeHead(200, { 'content-disposition': 'attachment; filename=big.bin' }).write('first half');
      rig.finish = () => {
        rig.accept();
        response.end();
      };
      onBegun();
      return 'handled';
    };
    void rig.clock.advance(1);
  });
  return rig;
}

test('automated sends go during a long download, which still counts', async () => {
  const rig = await downloading();
  for (const [index, name] of ['a.txt', 'b.txt'].entries()) {
    await rig.upload(name);
    await rig.soon(async () =>
      expect(await rig.status()).toMatchObject({
        state: 'running',
        send: { isRunning: false, lastResult: 'success' },
        receive: { isRunning: true },
        files: { success: index + 1, received: 0 },
      }),
    );
  }
  rig.finish();
  await rig.engine.idle();
  expect(await rig.status()).toMatchObject({
    state: 'idle',
    receive: { lastResult: 'success' },
    files: { received: 1 },
  });
});

test('a manual send goes during a long download', async () => {
  const rig = await downloading({ send: 'off' });
  await rig.upload('a.txt');
  const { id } = await rig.call('sendFiles', { portId: 'acme', wait: false });
  await rig.soon(async () => expect(await rig.call('getRun', { id })).toMatchObject({ state: 'done', succeeded: 1 }));
  expect((await rig.status()).receive.isRunning).toBe(true);
  rig.finish();
  await rig.engine.idle();
  expect((await rig.status()).files).toMatchObject({ success: 1, received: 1 });
});

test.each(['automated', 'manual'])('a refused %s send costs nothing, and waits for the download', async (kind) => {
  const rig = await downloading({ send: kind === 'manual' ? 'off' : 'immediate' });
  rig.answer = { status: 401 };
  await rig.upload('a.txt');
  if (kind === 'manual') await rig.call('sendFiles', { portId: 'acme', wait: false });
  await rig.soon(async () => expect([rig.offers(), (await rig.status()).send.isRunning]).toEqual([['a.txt'], false]));
  await rig.clock.advance(seconds(20));
  rig.finish();
  await rig.engine.idle();
  expect(rig.offers()).toEqual(['a.txt', 'a.txt']);
  expect((await rig.tries()).map(({ result }) => result)).toEqual(['success', 'success']);
  expect(await rig.alerts()).toEqual([]);
});

test('a pause that sends begin during a download outlasts it', async () => {
  const rig = await downloading({ retryIntervalSeconds: 1 });
  rig.answer = { status: 500 };
  await rig.upload('a.txt');
  await rig.soon(async () => expect((await rig.status()).state).toBe('paused'));
  const { backoff } = await rig.status();
  rig.finish();
  await rig.engine.idle();
  expect(await rig.status()).toMatchObject({ backoff, files: { unsent: 1, received: 1 } });
});
