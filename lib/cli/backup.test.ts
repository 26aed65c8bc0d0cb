import { createHash, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile, rm, stat, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { whileHoldingPayloads } from '@/db/backup/hold';
import { operationKit } from '@/e2e/support/operation-kit';
import { postgresUrl, scratchDir } from '@/e2e/support/test-store';
import { backup } from './backup';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

async function installation() {
  const kit = await operationKit();
  const folder = await kit.folderPort('acme');
  return { ...kit, folder, flags: { dataDir: kit.store.dataDir }, target: join(await scratchDir(), 'copy') };
}

describe.skipIf(postgresUrl)('breakwater backup', () => {
  let printed: string[];
  beforeEach(() => {
    printed = [];
    vi.spyOn(console, 'log').mockImplementation((line) => void printed.push(line));
  });

  it('writes a copy that delivers every byte, while files come and go', async () => {
    const { queue, call, folder, flags, target } = await installation();
    const hashes = new Map();
    function add() {
      const name = `${hashes.size}.bin`;
      const content = randomBytes(hashes.size % 4 ? 200_000 : 2000);
      hashes.set(name, sha256(content));
      return queue('acme', name, content);
    }
    const files = await Promise.all(Array.from({ length: 100 }, add));
    let isDone = false;
    const load = (async () => {
      while (!isDone) {
        files.push(await add());
        await Promise.all(files.splice(0, 1).map(({ id }) => call('deleteFile', { id })));
      }
    })();
    await backup(target, flags).finally(() => {
      isDone = true;
    });
    await load;
    expect(printed.join('\n')).toContain('It holds the encryption key');
    for (const entry of ['', ...(await readdir(target, { recursive: true }))]) {
      expect((await stat(join(target, entry))).mode & 0o077).toBe(0);
    }

    const copy = await operationKit({ dataDir: target, engine: true });
    await copy.call('releaseRestore');
    await copy.idle();
    const { items } = await copy.call('listFiles', { limit: 1000 });
    expect(items.length).toBeGreaterThanOrEqual(100);
    for (const { name, status } of items) {
      expect([status, sha256(await readFile(join(folder.sendPath, name)))]).toEqual(['success', hashes.get(name)]);
    }
  });

  it('keeps what the server deletes until it ends, and refuses a second backup meanwhile', async () => {
    const { queue, call, flags, target, filesOnDisk } = await installation();
    const { id } = await queue('acme', 'a.bin', randomBytes(100_000));
    const heldDir = await whileHoldingPayloads(flags.dataDir, async (heldDir) => {
      await call('deleteFile', { id });
      await vi.waitFor(async () => expect(await readdir(heldDir)).toHaveLength(1), 30_000);
      await expect(backup(target, flags)).rejects.toThrow(/Another backup/);
      return heldDir;
    });
    expect([existsSync(heldDir), await filesOnDisk()]).toEqual([false, []]);
  });

  it('copies the rest, and fails, when a large file was already lost', async () => {
    const { queue, store, flags, target } = await installation();
    await queue('acme', 'a.bin', randomBytes(100_000));
    await rm(store.disk.directory, { recursive: true });
    await expect(backup(target, flags)).rejects.toThrow(/already missing/);
    expect((await readdir(target)).filter((name) => name !== 'payloads')).toEqual(['breakwater.db', 'secret.key']);
  });

  it('refuses a folder that is not empty or is inside the data directory, and a data directory that is none', async () => {
    const { flags, target } = await installation();
    const other = await scratchDir();
    await writeFile(join(other, 'mine.txt'), 'mine');
    await symlink(flags.dataDir, join(other, 'link'));
    await expect(backup(other, flags)).rejects.toThrow(/is not empty/);
    await expect(backup(join(other, 'mine.txt'), flags)).rejects.toThrow(/Cannot make the folder/);
    for (const inside of [flags.dataDir, join(flags.dataDir, 'a/b'), join(other, 'link/copy')]) {
      await expect(backup(inside, flags)).rejects.toThrow(/inside the data directory/);
    }
    await expect(backup(target, { dataDir: join(other, 'none') })).rejects.toThrow(/There is no Breakwater database/);
    expect([existsSync(target), await readdir(other)]).toEqual([false, ['link', 'mine.txt']]);
  });

  it('says what to do on PostgreSQL, without the password', async () => {
    const { flags, target } = await installation();
    const { message } = await backup(target, { ...flags, databaseUrl: 'postgres://u:hunter2@127.0.0.1/b' }).catch(
      (error) => error,
    );
    expect(message).toMatch(/pg_dump.*secret\.key/);
    expect(message).not.toContain('hunter2');
  });
});
