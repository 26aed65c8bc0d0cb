import { eq } from 'drizzle-orm';
import { defaultSettings, type GlobalSettings } from '@/lib/model/settings';
import { type Db, param, prepared, type Tx } from './store/connection';

const selectFact = prepared(({ q, t }) =>
  q
    .select({ value: t.facts.value })
    .from(t.facts)
    .where(eq(t.facts.key, param('key'))),
);

export async function readFact<Value>(db: Db, key: string): Promise<Value | undefined> {
  const [fact] = await selectFact(db).execute({ key });
  return fact?.value as Value | undefined;
}

/** Null removes the fact. */
export async function writeFact({ q, t }: Tx, key: string, value: unknown): Promise<void> {
  if (value === null) await q.delete(t.facts).where(eq(t.facts.key, key));
  else await q.insert(t.facts).values({ key, value }).onConflictDoUpdate({ target: t.facts.key, set: { value } });
}

export async function readSettings(db: Db): Promise<GlobalSettings> {
  return { ...defaultSettings, ...(await readFact<Partial<GlobalSettings>>(db, 'settings')) };
}

export async function writeSettings(tx: Tx, settings: GlobalSettings): Promise<void> {
  await writeFact(tx, 'settings', settings);
  tx.touch('settings');
}
