import { utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { numbered, portRig } from '@/e2e/support/engine-rig';
import { scratchDir } from '@/e2e/support/test-store';

async function keptFolder() {
  const receivePath = await scratchDir();
  async function put(name, text, seconds) {
    await writeFile(join(receivePath, name), text);
    await utimes(join(receivePath, name), seconds, seconds);
  }
  for (const name of numbered(3)) await put(name, 'first', 1000.5);
  const port = { type: 'folder', settings: { receivePath, settleSeconds: 0 } };
  const rig = await portRig(port);
  async function pollUntilQuiet() {
    const { succeeded } = await rig.receive();
    for (let poll = 0; poll < 3; poll++) {
      await rig.pass(5000);
      expect(await rig.receive()).toMatchObject({ succeeded: 0, failed: 0 });
    }
    return succeeded;
  }
  expect(await pollUntilQuiet()).toBe(3);
  return { rig, port, put, pollUntilQuiet };
}

test('after polls that list the very same, a new file, a new version and a return to the old one are each taken', async () => {
  const { put, pollUntilQuiet } = await keptFolder();
  await put('new.txt', 'new', 1000.5);
  expect(await pollUntilQuiet()).toBe(1);
  await put('file-0.txt', 'later', 2000.5);
  expect(await pollUntilQuiet()).toBe(1);
  await put('file-0.txt', 'first', 1000.5);
  expect(await pollUntilQuiet()).toBe(1);
});

test('a new port with the id of a deleted one takes the same files again', async () => {
  const { rig, port, pollUntilQuiet } = await keptFolder();
  await rig.call('deletePort', { id: 'acme', discardFiles: true });
  await rig.call('createPort', { id: 'acme', ...port });
  expect(await pollUntilQuiet()).toBe(3);
});
