import { readdir, readFile, truncate, writeFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { httpRig, minutes, portRig } from '@/e2e/support/engine-rig';
import { scratchDir } from '@/e2e/support/test-store';

const damages = {
  'a flipped bit': async (path) => writeFile(path, (await readFile(path)).fill('y', 50_000, 50_001)),
  'a cut': (path) => truncate(path, 50_000),
};

async function folderRig(port) {
  const sendPath = await scratchDir();
  return {
    ...(await portRig({ type: 'folder', settings: { sendPath }, ...port })),
    delivered: () => readdir(sendPath),
  };
}

test.each(Object.keys(damages).flatMap((damage) => [httpRig, folderRig].map((rigOf) => [damage, rigOf.name, rigOf])))(
  'contents with %s end as Error, and cost the port nothing (%s)',
  async (damage, _, rigOf) => {
    const rig = await rigOf({ automation: { send: 'off' }, backoffPolicy: { threshold: 1 } });
    await rig.queueTexts([
      ['large.txt', 'x'.repeat(100_000)],
      ['small.txt', 'small'],
    ]);
    const { payloads } = rig.store.read.t;
    const large = (await rig.store.read.q.select().from(payloads)).find(({ diskName }) => diskName);
    await damages[damage](rig.store.disk.pathOf(large.diskName));
    await rig.store.write(async (tx) => void (await tx.q.update(payloads).set({ bytes: Buffer.from('smell') })));
    await rig.save({ automation: { send: 'immediate' } });
    await rig.pass(minutes(20));
    expect(await rig.files()).toMatchObject(Array(2).fill({ status: 'error', cause: { code: 'content-damaged' } }));
    expect(await rig.status()).toMatchObject({ backoff: [], send: { failures: 0 } });
    expect(await rig.delivered()).toEqual([]);
  },
);
