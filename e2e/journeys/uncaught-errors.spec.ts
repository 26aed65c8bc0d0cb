import { readdir } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { expect, test } from './fixtures';

const preload = fileURLToPath(new URL('../support/uncaught-errors.cjs', import.meta.url));
test.use({ serverOptions: { nodeFlags: ['--require', preload] } });

test('a page’s late fault stops no transfer, and any other ends the process', async ({ server, api, scratch }) => {
  await api.post('/ports', { id: 'acme', type: 'folder', settings: { sendPath: scratch } });
  await (await fetch(`${server.url}/login`, { headers: { 'x-fault': 'yes' } })).text();
  for (const kind of ['An exception', 'A rejection'])
    await server.logged(({ level, message }) => level === 'error' && message.includes(`${kind} in a page`));
  expect((await fetch(`${server.url}/login`, { headers: { 'x-exit': 'yes' } })).status).toBe(503);
  await expect.poll(async () => (await fetch(`${server.url}/login`)).status).toBe(200);
  await api.upload('acme', 'a.txt', 'a');
  await expect.poll(() => readdir(scratch)).toEqual(['a.txt']);

  expect(await server.stop('SIGUSR2')).toBe(1);
});
