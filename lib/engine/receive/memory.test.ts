import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { numbered, portRig } from '@/e2e/support/engine-rig';
import { scratchDir } from '@/e2e/support/test-store';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

function heldBytes(): number {
  // The second run waits for the first one's sweep.
  collectGarbage();
  collectGarbage();
  return process.memoryUsage().arrayBuffers;
}

test('a long receive lets go of the contents that it has recorded', async () => {
  const [count, size] = [2000, 30_000];
  const receivePath = await scratchDir();
  for (const name of numbered(count)) await writeFile(join(receivePath, name), Buffer.alloc(size));
  const rig = await portRig({ type: 'folder', settings: { receivePath, settleSeconds: 0 } });
  const before = heldBytes();
  let mostHeld = 0;
  let commits = 0;
  rig.store.subscribe(() => {
    if (++commits % 20 === 0) mostHeld = Math.max(mostHeld, heldBytes());
  });
  expect(await rig.receive()).toMatchObject({ succeeded: count });
  expect(mostHeld).toBeGreaterThan(0);
  expect(mostHeld - before).toBeLessThan((count * size) / 4);
});
