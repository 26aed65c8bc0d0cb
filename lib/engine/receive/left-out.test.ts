import { appendFileSync } from 'node:fs';
import { appendFile, mkdir, readdir, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startSftpServer } from '@/e2e/servers/sftp-server';
import { minutes, portRig, seconds } from '@/e2e/support/engine-rig';
import { scratchDir } from '@/e2e/support/test-store';

async function folderRig(settings = {}, everySeconds = 1) {
  const source = await scratchDir();
  const automation = { receiveSchedule: { everySeconds } };
  return { source, ...(await portRig({ type: 'folder', settings: { receivePath: source, ...settings }, automation })) };
}

const leftOutOf = async (rig) => (await rig.status()).receive.leftOut;
const warningsOf = async (rig) => (await rig.log({ level: 'warning' })).map(({ message }) => message);

test('a growing file whose date stays in 2001 is taken whole, and warned of once meanwhile', async () => {
  const rig = await folderRig({ afterReceive: 'delete' });
  const path = join(rig.source, 'big.csv');
  for (let part = 0; part < 10; part++) {
    await appendFile(path, 'x'.repeat(1000));
    await utimes(path, 1e9, 1e9);
    await rig.pass(seconds(2));
  }
  expect(await leftOutOf(rig)).toEqual({ count: 1, examples: [{ name: 'big.csv', reason: 'still-changing' }] });
  await rig.pass(seconds(10));
  expect(await rig.files()).toMatchObject([{ name: 'big.csv', size: 10_000 }]);
  expect(await leftOutOf(rig)).toEqual({ count: 0, examples: [] });
  expect(await warningsOf(rig)).toEqual([expect.stringMatching(/big\.csv.*keeps changing/)]);
});

test.runIf(process.platform === 'linux')(
  'names and folders that are left out are shown, and names warned of once',
  async () => {
    const rig = await folderRig({ fileMask: '*.csv', settleSeconds: 0 }, 60);
    await writeFile(Buffer.concat([Buffer.from(join(rig.source, 'M')), Buffer.of(0xfc), Buffer.from('ller.csv')]), 'a');
    await writeFile(join(rig.source, 'two\nlines.csv'), 'b');
    await writeFile(join(rig.source, 'not-wanted.xml'), 'c');
    await mkdir(join(rig.source, '2027'));
    await rig.pass(minutes(5));
    expect(await leftOutOf(rig)).toEqual({
      count: 3,
      examples: [
        { name: 'M\ufffdller.csv', reason: 'name-encoding' },
        { name: 'two\ufffdlines.csv', reason: 'name-unsafe' },
        { name: '2027', reason: 'subfolder' },
      ],
    });
    expect(await warningsOf(rig)).toHaveLength(2);
  },
);

test('a file that another port has claimed is left to it', async () => {
  const rig = await folderRig({ afterReceive: 'delete', settleSeconds: 0 });
  await writeFile(join(rig.source, 'a.csv.bw0000000.part'), 'a');
  await rig.pass(seconds(2));
  expect((await leftOutOf(rig)).examples).toEqual([{ name: 'a.csv.bw0000000.part', reason: 'claimed' }]);
  expect(await readdir(rig.source)).toHaveLength(1);
});

test('a file that changes under every read is a failure from the second time', async () => {
  const server = await startSftpServer();
  onTestFinished(() => server.dispose());
  await server.offer('a.csv', Buffer.from('a'));
  server.faults.before = (request, path) => request === 'OPEN' && appendFileSync(path, 'more');
  const settings = { ...server.settings, settleSeconds: 0 };
  const rig = await portRig({ type: 'sftp', settings, automation: { receiveSchedule: { everySeconds: 60 } } });
  await rig.pass(seconds(60));
  expect(await rig.tries()).toEqual([]);
  await rig.pass(seconds(1));
  expect(await rig.tries()).toMatchObject([{ fileName: 'a.csv', result: 'failed', cause: { code: 'source-changed' } }]);
  expect((await rig.status()).receive.lastResult).toBe('partial');
});
