import { readdir, rm, symlink, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { markAsRestored } from '@/db/backup/restore';
import { operationKit } from '@/e2e/support/operation-kit';
import { pgpParties } from '@/e2e/support/pgp-partner';

const everyMinute = { receiveSchedule: { everySeconds: 60 } };

/** Port `a` polls its folder, and forwards to port `b`. */
async function relay({ from = {}, to = {}, polling = everyMinute } = {}) {
  const kit = await operationKit({ engine: true });
  const b = await kit.folderPort('b', { settings: to });
  const automation = { ...polling, forwardTo: 'b' };
  const a = await kit.folderPort('a', { settings: { afterReceive: 'delete', ...from }, automation });
  return {
    ...kit,
    a,
    b,
    countsOf: async (id) => (await kit.call('getPort', { id })).status.files,
    alerts: async () => (await kit.rowsOf('alerts')).map(({ alert }) => alert),
    async publish(name, text = name) {
      await writeFile(join(a.receivePath, name), text);
      await utimes(join(a.receivePath, name), kit.clock.now() / 1000, kit.clock.now() / 1000);
    },
  };
}

async function link(path, target) {
  await rm(path, { recursive: true });
  await symlink(target, path);
}

it.each([
  ['deletes', { afterReceive: 'delete' }, {}],
  ['keeps, and renames', { afterReceive: 'keep' }, { ifExists: 'rename' }],
])('stops and alerts a loop through a link, where the source %s', async (_, from, to) => {
  const { a, b, publish, advance, call, countsOf, alerts } = await relay({ from, to });
  await link(b.sendPath, a.receivePath);
  await call('savePort', { id: 'b' });
  await publish('order.edi');
  await advance(3600);
  expect(await countsOf('b')).toMatchObject({ success: 10, error: 1, unsent: 0 });
  expect(await alerts()).toMatchObject([{ event: 'files.error', cause: { code: 'loop' } }]);
  const [stopped] = (await call('listFiles', { status: 'error' })).items;
  expect(stopped).toMatchObject({ hasContent: true, cause: { message: expect.stringContaining('loop') } });
});

it('loses none of a partner’s identical files, and takes them for a loop only once', async () => {
  const { publish, advance, countsOf, alerts } = await relay({ to: { ifExists: 'overwrite' } });
  for (let beat = 0; beat < 30; beat++) {
    await publish('heartbeat.txt');
    await advance(60);
  }
  expect(await countsOf('b')).toMatchObject({ success: 30, error: 0 });
  expect(await alerts()).toHaveLength(1);
});

it('never takes an hourly marker for a loop', async () => {
  const polling = { receiveSchedule: { everySeconds: 1200 } };
  const { publish, advance, countsOf, alerts } = await relay({ to: { ifExists: 'overwrite' }, polling });
  for (let hour = 0; hour < 13; hour++) {
    await publish('orders.done', '');
    await advance(3600);
  }
  expect(await countsOf('b')).toMatchObject({ success: 13, error: 0 });
  expect(await alerts()).toEqual([]);
});

it.each(['one path', 'a link'])('does not take back its own file from a folder that it shares by %s', async (how) => {
  const { folderPort, call, queue, advance, rowsOf } = await operationKit({ engine: true });
  const settings = { afterReceive: 'delete', fileMask: '*.edi' };
  const { sendPath, receivePath } = await folderPort('acme', { settings, automation: everyMinute });
  if (how === 'a link') await link(receivePath, sendPath);
  await call('savePort', { id: 'acme', settings: how === 'a link' ? {} : { receivePath: sendPath } });

  await writeFile(join(sendPath, 'theirs.edi'), 'theirs');
  await queue('acme', 'ours.csv');
  await advance(120);
  await queue('acme', 'ours.edi');
  await advance(1200);
  expect((await readdir(sendPath)).sort()).toEqual(['ours.csv', 'ours.edi']);
  expect((await call('listFiles', { status: 'received' })).items).toMatchObject([{ name: 'theirs.edi' }]);
  expect(await rowsOf('alerts')).toMatchObject([{ alert: { event: 'backoff.entered', cause: { code: 'own-file' } } }]);
});

it.each([
  ['encrypted', null, 'ours.edi.pgp'],
  ['encrypted and named by a template', 'PAY_{seq}.pgp', 'PAY_1.pgp'],
  ['put in a subfolder', 'today/{name}.pgp', 'today/ours.edi.pgp'],
])('does not take back its own file that it has %s', async (_, nameTemplate, sentName) => {
  const { folderPort, call, queue, advance, rowsOf } = await operationKit({ engine: true });
  const settings = { afterReceive: 'delete', fileMask: '*.pgp', subfolders: true };
  const { sendPath } = await folderPort('acme', { settings, automation: { ...everyMinute, nameTemplate } });
  const { bank } = await pgpParties((key) => call('importKey', key));
  await call('savePort', { id: 'acme', settings: { receivePath: sendPath }, pgp: { encryptTo: [bank.id] } });

  await queue('acme', 'ours.edi');
  await advance(1200);
  expect(await readdir(sendPath, { recursive: true })).toContain(sentName);
  expect(await rowsOf('alerts')).toMatchObject([{ alert: { event: 'backoff.entered', cause: { code: 'own-file' } } }]);
});

it('marks the forward of a file that a restored copy’s original may have forwarded too', async () => {
  const { store, call, publish, advance } = await relay({ from: { afterReceive: 'keep' } });
  await publish('before.edi');
  await store.write(markAsRestored);
  await advance(600);
  await publish('after.edi');
  await call('releaseRestore');
  await advance(60);
  expect((await call('listFiles', { portId: 'b' })).items).toMatchObject([
    { name: 'after.edi', possibleDuplicate: false },
    { name: 'before.edi', possibleDuplicate: true },
  ]);
});
