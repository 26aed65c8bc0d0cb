import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openStore } from '@/db/store/store';
import { queryOnce } from '../servers/postgres';

/** Set by the `postgres` test project, which runs the same tests on a real server. */
export const postgresUrl = process.env.TEST_POSTGRES_URL;

export async function scratchDir() {
  const dir = await mkdtemp(join(tmpdir(), 'breakwater-'));
  onTestFinished(() => rm(dir, { recursive: true, force: true }));
  return dir;
}

const onServer = (statement) => queryOnce(postgresUrl, statement);

/** A new, empty installation, which is removed when the test ends. */
export async function freshLocation(): Promise<{ dataDir: string; databaseUrl?: string }> {
  const dataDir = await scratchDir();
  if (!postgresUrl) return { dataDir };
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await onServer(`create database ${name}`);
  onTestFinished(() => onServer(`drop database ${name} with (force)`));
  return { dataDir, databaseUrl: new URL(name, postgresUrl).href };
}

/** A fresh PostgreSQL database may have its tables already, from the template. */
export async function withoutTables(location) {
  await queryOnce(location.databaseUrl, 'drop schema public cascade; create schema public');
  return location;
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
