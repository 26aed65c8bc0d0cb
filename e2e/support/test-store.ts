import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { openStore } from '@/db/store/store';

/** Set by the `postgres` test project, which runs the same tests on a real server. */
export const postgresUrl = process.env.TEST_POSTGRES_URL;

export async function scratchDir() {
  const dir = await mkdtemp(join(tmpdir(), 'breakwater-'));
  onTestFinished(() => rm(dir, { recursive: true, force: true }));
  return dir;
}

async function onServer(statement) {
  const client = new pg.Client(postgresUrl);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** A new, empty installation, which is removed when the test ends. */
export async function freshLocation(): Promise<{ dataDir: string; databaseUrl?: string }> {
  const dataDir = await scratchDir();
  if (!postgresUrl) return { dataDir };
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await onServer(`create database ${name}`);
  onTestFinished(() => onServer(`drop database ${name} with (force)`));
  return { dataDir, databaseUrl: new URL(name, postgresUrl).href };
}

/** Closed when the test ends, unless the test closes it first. Without `dataDir` it opens a fresh installation. */
export async function testStore(options = {}) {
  const store = await openStore({ instance: 'main', ...(options.dataDir ? {} : await freshLocation()), ...options });
  const { close } = store;
  let closing: Promise<void> | undefined;
  store.close = () => {
    closing ??= close();
    return closing;
  };
  onTestFinished(store.close);
  return store;
}
