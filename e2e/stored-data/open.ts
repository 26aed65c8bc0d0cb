import { readdirSync, readFileSync } from 'node:fs';
import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { eq } from 'drizzle-orm';
import { onTestFinished } from 'vitest';
import { identityKey } from '@/db/backup/restore';
import { startHttpPartner } from '../servers/http-partner';
import { queryOnce } from '../servers/postgres';
import { fakeClock } from '../support/fake-clock';
import { restClient } from '../support/rest-client';
import { testApi } from '../support/test-api';
import { freshLocation, postgresUrl, scratchDir, testStore, withoutTables } from '../support/test-store';
import { storedDataRoot } from './sample';
import { startSources } from './sources';

/** Those of the database that this test project runs on. */
export const fixtures = readdirSync(storedDataRoot).filter((name) =>
  name.endsWith(postgresUrl ? 'postgres' : 'sqlite'),
);

export const recordOf = (fixture: string) =>
  JSON.parse(readFileSync(join(storedDataRoot, fixture, 'record.json'), 'utf8'));

/** As a backup is restored. */
export async function copyOf(fixture: string) {
  const location = await freshLocation();
  await cp(join(storedDataRoot, fixture, 'data'), location.dataDir, { recursive: true });
  if (location.databaseUrl) {
    await withoutTables(location);
    await queryOnce(location.databaseUrl, await readFile(join(storedDataRoot, fixture, 'dump.sql'), 'utf8'));
  }
  return location;
}

/** Makes the copy pass for the original, so that it carries on without a release. */
async function forgetIdentity({ dataDir, databaseUrl }) {
  const statement = `delete from facts where key = '${identityKey}'`;
  if (databaseUrl) await queryOnce(databaseUrl, statement);
  else new Database(join(dataDir, 'breakwater.db')).exec(`pragma journal_mode = wal; ${statement}`).close();
}

/** Points the ports at this test's partners. It goes straight to the table, because a save would end backoff. */
async function redirectPorts(location, changesFor) {
  const store = await testStore(location);
  await store.write(async ({ q, t }) => {
    for (const { id, sealedSettings } of await q.select().from(t.ports)) {
      const settings = store.vault.open(sealedSettings);
      const sealed = store.vault.seal({ ...settings, ...changesFor(id, settings) });
      await q.update(t.ports).set({ sealedSettings: sealed }).where(eq(t.ports.id, id));
    }
  });
  await store.close();
}

/** A copy of the fixture, served at the time that it was stored, with partners that are all in good health. */
export async function openFixture(fixture: string) {
  const { at, token } = recordOf(fixture);
  const [location, sendPath, partner, sources] = await Promise.all([
    copyOf(fixture),
    scratchDir(),
    startHttpPartner(),
    startSources(),
  ]);
  onTestFinished(() => Promise.all([partner.stop(), sources.stop()]));
  await forgetIdentity(location);
  await redirectPorts(location, (id, { url }) => {
    if (id === '已暂停') return { sendPath };
    if (id.startsWith('from-')) return sources.settings[id.slice('from-'.length)];
    return url?.includes('127.0.0.1') && { url: `${partner.url}/${id}`, receiveUrl: `${partner.url}/${id}` };
  });

  const clock = fakeClock(at);
  const app = await testApi({ ...location, clock, engine: true });
  await app.engine.idle();
  const pass = (ms: number) => clock.advance(ms, app.engine.idle);
  return { ...app, api: restClient(app.url, token), clock, pass, sendPath, partner, sources };
}
