import { randomUUID } from 'node:crypto';
import { access, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type pg from 'pg';
import { StartError } from './errors';
import { query } from './postgres-client';

type Answer = { probe: string; witness: string; isSeen: boolean };

const questions = 'breakwater_probe';
const answers = 'breakwater_probe_answer';
/** Held, shared, by every instance that has passed the check. */
const witnessLock = `hashtext('breakwater witnesses')`;
const askEveryMs = 100;
/** Instances that stay silent for this long are frozen, and must not keep their replacement from starting. */
const longestWaitMs = 10_000;

const probePath = (dataDir: string, probe: string): string => join(dataDir, `probe-${encodeURIComponent(probe)}`);

/** From now on this connection tells instances that start whether it sees their probes. */
export async function bearWitness(client: pg.Client, dataDir: string, witness: string): Promise<void> {
  client.on('notification', async ({ channel, payload: probe = '' }) => {
    if (channel !== questions) return;
    const isSeen = await access(probePath(dataDir, probe)).then(
      () => true,
      () => false,
    );
    const answer: Answer = { probe, witness, isSeen };
    // If the link is down, the question comes again.
    await query(client, 'select pg_notify($1, $2)', [answers, JSON.stringify(answer)]).catch(() => {});
  });
  await query(client, `listen ${questions}; select pg_advisory_lock_shared(${witnessLock})`);
}

/** Of instances that start together, this is true for only one. */
async function becomesFirstWitness(client: pg.Client): Promise<boolean> {
  const statement = `select pg_advisory_lock_shared(${witnessLock}), pg_advisory_unlock(${witnessLock})
    where pg_try_advisory_lock(${witnessLock})`;
  return (await query(client, statement)).length > 0;
}

/** Null when there is nobody to ask. */
async function askAbout(client: pg.Client, probe: string): Promise<Answer | null> {
  const heard: Answer[] = [];
  const hear = ({ channel, payload = '' }: pg.Notification): void => {
    const answer: Answer | null = channel === answers ? JSON.parse(payload) : null;
    if (answer?.probe === probe) heard.push(answer);
  };
  client.on('notification', hear);
  await query(client, `listen ${answers}`);
  const giveUpAt = performance.now() + longestWaitMs;
  while (heard.length === 0 && performance.now() < giveUpAt && !(await becomesFirstWitness(client))) {
    await query(client, 'select pg_notify($1, $2)', [questions, probe]);
    await delay(askEveryMs);
  }
  client.off('notification', hear);
  await query(client, `unlisten ${answers}`);
  return heard[0] ?? null;
}

/** Writes a file and asks the running instances whether they see it. No copy of their directory, however new, passes. */
export async function checkSharedDirectory(client: pg.Client, dataDir: string): Promise<void> {
  const probe = randomUUID();
  await writeFile(probePath(dataDir, probe), '');
  const answer = await askAbout(client, probe).finally(() => rm(probePath(dataDir, probe), { force: true }));
  if (answer?.isSeen === false) {
    throw new StartError(
      `${dataDir} is not the data directory that instance "${answer.witness}" uses: a file written here does not appear there. All instances need one shared directory, not copies.`,
    );
  }
}
