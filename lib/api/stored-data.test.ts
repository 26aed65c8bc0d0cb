import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { endpointOf, requirePort } from '@/db/ports/load';
import { idlePorts, login, storedDataRoot, waitingFiles } from '@/e2e/stored-data/sample';
import { fakeClock } from '@/e2e/support/fake-clock';
import { restClient } from '@/e2e/support/rest-client';
import { testApi } from '@/e2e/support/test-api';
import { scratchDir } from '@/e2e/support/test-store';

describe.each(readdirSync(storedDataRoot))('a data directory stored by version %s', (version) => {
  const { at, token, answers } = JSON.parse(readFileSync(join(storedDataRoot, version, 'record.json'), 'utf8'));

  async function open() {
    const dataDir = await scratchDir();
    await cp(join(storedDataRoot, version, 'data'), dataDir, { recursive: true });
    const app = await testApi({ dataDir, clock: fakeClock(at), engine: true });
    await app.engine.idle();
    return { ...app, api: restClient(app.url, token) };
  }

  it('gives the answers that it gave then, to the same token', async () => {
    const { api } = await open();
    for (const [path, answer] of Object.entries(answers)) {
      const now = await api.get(path);
      // Opening it adds log rows, and lists are newest first.
      if (path.startsWith('/logs')) now.items = now.items.slice(-answer.items.length);
      expect(now, path).toMatchObject(answer);
    }
  });

  it('has the contents of a file in each status', async () => {
    const { api } = await open();
    const files = answers['/files'].items;
    expect(new Set(files.map(({ status }) => status))).toEqual(new Set(['unsent', 'success', 'error', 'received']));
    for (const { id, sha256 } of files) {
      const { bytes } = await api.send('GET', `/files/${id}/content`);
      expect(createHash('sha256').update(bytes).digest('hex')).toBe(sha256);
    }
  });

  it('knows its passwords', async () => {
    const { store, call } = await open();
    expect(await call('logIn', login, null)).toHaveProperty('secret');
    for (const { id, settings } of idlePorts)
      expect(endpointOf(store.vault, await requirePort(store.read, id)).settings).toMatchObject(settings);
  });

  it('delivers the backlog of its paused port after a save', async () => {
    const { api, engine } = await open();
    const sendPath = await scratchDir();
    await api.patch('/ports/已暂停', { settings: { sendPath } });
    await engine.idle();
    for (const [name, bytes] of Object.entries(waitingFiles))
      expect(await readFile(join(sendPath, name))).toEqual(bytes);
  });
});
