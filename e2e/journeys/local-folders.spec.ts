import { execFileSync, spawnSync } from 'node:child_process';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './fixtures';

test('a share that is not mounted is a missing folder, also after a restart, until a save', async ({
  server,
  api,
  scratch,
}) => {
  const share = join(scratch, 'the share');
  await mkdir(share);
  test.skip(spawnSync('mount', ['-t', 'tmpfs', 'tmpfs', share]).status !== 0, 'This user may not mount a tmpfs.');
  try {
    await api.post('/ports', {
      id: 'acme',
      type: 'folder',
      settings: { sendPath: share },
      automation: { send: 'off' },
    });
  } finally {
    execFileSync('umount', ['--lazy', share]);
  }
  await api.upload('acme', 'a.csv', 'a');
  const missing = { succeeded: 0, cause: { code: 'path-missing', message: expect.stringContaining('not mounted') } };
  expect(await api.post('/ports/acme/send', {})).toMatchObject(missing);
  await server.stop();
  await server.start();
  expect(await api.post('/ports/acme/send', {})).toMatchObject(missing);
  expect(await readdir(share)).toEqual([]);

  await api.patch('/ports/acme', {});
  expect(await api.post('/ports/acme/send', {})).toMatchObject({ succeeded: 1 });
});

test('a shortage of descriptors costs no file and no port anything', async ({ server, api, scratch }) => {
  test.skip(process.platform !== 'linux', 'The limit is lowered with prlimit.');
  const ids = Array.from({ length: 12 }, (_, n) => `port-${n}`);
  const contents = 'x'.repeat(40_000);
  for (const id of ids) {
    const [sendPath, receivePath] = [join(scratch, `${id}-in`), join(scratch, `${id}-out`)];
    await Promise.all([mkdir(sendPath), mkdir(receivePath)]);
    await Promise.all(Array.from({ length: 60 }, (_, n) => writeFile(join(receivePath, `${n}.txt`), contents)));
    const settings = { sendPath, receivePath, settleSeconds: 0, afterReceive: 'delete' };
    await api.post('/ports', {
      id,
      type: 'folder',
      settings,
      automation: { send: 'off' },
      backoffPolicy: { threshold: 1 },
    });
    await Promise.all(Array.from({ length: 60 }, (_, n) => api.upload(id, `${n}.txt`, contents)));
  }
  const automation = { send: 'immediate', receiveSchedule: { everySeconds: 1 } };
  const open = (await readdir(`/proc/${server.child.pid}/fd`)).length;
  execFileSync('prlimit', [`--pid=${server.child.pid}`, `--nofile=${open + 10}`]);
  for (const id of ids) await expect(() => api.patch(`/ports/${id}`, { automation })).toPass();

  const statuses = async () => (await api.get('/ports')).items.map(({ status }) => status);
  const done = { backoff: [], files: { unsent: 0, success: 60, error: 0, received: 60 } };
  await expect(async () => expect(await statuses()).toMatchObject(ids.map(() => done))).toPass({ timeout: 90_000 });
  expect((await api.get('/logs/transactions?result=failed')).items).toEqual([]);
});

test('a port shows what it leaves out at its source', async ({ page, api, scratch }) => {
  await writeFile(join(scratch, 'two\nlines.csv'), 'a');
  await mkdir(join(scratch, '2027'));
  await api.post('/ports', { id: 'acme', type: 'folder', settings: { receivePath: scratch } });
  await page.goto('/ports/acme/transactions');
  await api.post('/ports/acme/receive', {});
  const notice = page.getByRole('status').filter({ hasText: '2 entries at the source were left out' });
  await expect(notice.getByRole('listitem')).toHaveText([/lines\.csv.*control character/, /2027.*folder/]);
});
