import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { testApi } from '@/e2e/support/test-api';
import { scratchDir } from '@/e2e/support/test-store';

function withFlippedBit(bytes) {
  const copy = Buffer.from(bytes);
  copy[copy.length >> 1] ^= 1;
  return copy;
}

/** One stored file, Unsent or received. `overwrite` replaces its contents behind Breakwater's back. */
async function storedFile(size, status = 'unsent') {
  const app = await testApi({ engine: true });
  const { api, store } = app;
  const [bytes, receivePath] = [randomBytes(size), await scratchDir()];
  const settings = { sendPath: await scratchDir(), receivePath, settleSeconds: 0 };
  await api.post('/ports', { id: 'acme', type: 'folder', settings, automation: { send: 'off' } });
  if (status === 'unsent') await api.upload('acme', 'a.bin', bytes);
  else await writeFile(join(receivePath, 'a.bin'), bytes).then(() => api.post('/ports/acme/receive'));
  const [{ id }] = (await api.get('/files')).items;
  const [{ diskName }] = await store.read.q.select().from(store.read.t.payloads);
  return {
    ...app,
    id,
    bytes,
    file: () => api.get(`/files/${id}`),
    download: () => api.send('GET', `/files/${id}/content`),
    overwrite: (other) =>
      diskName
        ? writeFile(store.disk.pathOf(diskName), other)
        : store.write(async ({ q, t }) => void (await q.update(t.payloads).set({ bytes: other }))),
  };
}

const refusal = {
  status: 409,
  body: { error: { code: 'content-damaged', message: expect.stringContaining('a.bin') } },
};
const cause = { code: 'content-damaged' };

describe.each([100, 100_000])('contents of %i bytes', (size) => {
  it.each([
    ['have a flipped bit', withFlippedBit],
    ['are cut short', (bytes) => bytes.subarray(0, -1)],
    ['have grown', (bytes) => Buffer.concat([bytes, bytes])],
  ])('that %s are refused, and the Unsent file ends as Error', async (_, damage) => {
    const { bytes, overwrite, download, file } = await storedFile(size);
    await overwrite(damage(bytes));
    expect(await download()).toMatchObject(refusal);
    expect(await file()).toMatchObject({ status: 'error', cause });
  });
});

it.each(['API', 'console'])('a large damaged download through the %s never finishes', async (way) => {
  const { api, url, id, bytes, overwrite, download, file, signIn } = await storedFile(3 * 1024 ** 2, 'received');
  await overwrite(withFlippedBit(bytes));
  const { headers } = await signIn();
  const inConsole = () => fetch(`${url}/api/console/files/${id}/content`, { headers }).then((reply) => reply.blob());
  await expect(way === 'API' ? download() : inConsole()).rejects.toThrow('terminated');
  expect(await file()).toMatchObject({ status: 'received', cause });
  expect(await download()).toMatchObject(refusal);
  expect((await api.get('/logs/application?level=error')).items).toHaveLength(1);
  // It does not count as collected.
  expect((await api.send('DELETE', '/ports/acme')).status).toBe(409);

  await overwrite(bytes);
  expect((await download()).bytes.equals(bytes)).toBe(true);
  expect(await file()).toMatchObject({ cause: null });
});
