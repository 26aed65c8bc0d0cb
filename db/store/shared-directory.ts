import { randomUUID } from 'node:crypto';
import { access, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type pg from 'pg';
import { StartError } from './errors';
import { query } from './postgres-client';

type Answer = { probe: string; instance: string; isSeen: boolean };

const probeChannel = 'breakwater_probe';
const answerChannel = 'breakwater_probe_answer';
/** Held, shared, by every instance that has passed the check. */
const checkedInstancesLock = `hashtext('breakwater witnesses')`;
const askEveryMs = 100;
/** Instances that stay silent for this long are frozen, and must not keep their replacement from starting. */
const maxWaitMs = 10_000;

const probePath = (dataDir: string, probe: string): string => join(dataDir, `probe-${encodeURIComponent(probe)}`);

/** Makes this connection tell each starting instance whether its probe file is visible here. */
export async function answerProbes(client: pg.Client, dataDir: string, instance: string): Promise<void> {
  client.on('notification', async ({ channel, payload: probe = '' }) => {
    if (channel !== probeChannel) return;
    const isSeen = await access(probePath(dataDir, probe)).then(
      () => true,
      () => false,
    );
    const answer: Answer = { probe, instance, isSeen };
    // If the connection is down, the probe is repeated.
    await query(client, 'select pg_notify($1, $2)', [answerChannel, JSON.stringify(answer)]).catch(() => {});
  });
  await query(client, `listen ${probeChannel}; select pg_advisory_lock_shared(${checkedInstancesLock})`);
}

/** Of instances that start together, this is true for only one. */
async function isFirstInstance(client: pg.Client): Promise<boolean> {
  const statement = `select pg_advisory_lock_shared(${checkedInstancesLock}), pg_advisory_unlock(${checkedInstancesLock})
    where pg_try_advisory_lock(${checkedInstancesLock})`;
  return (await query(client, statement)).length > 0;
}

/** Null if no other instance answers. */
async function sendProbe(client: pg.Client, probe: string): Promise<Answer | null> {
  const heard: Answer[] = [];
  const hear = ({ channel, payload = '' }: pg.Notification): void => {
    const answer: Answer | null = channel === answerChannel ? JSON.parse(payload) : null;
    if (answer?.probe === probe) heard.push(answer);
  };
  client.on('notification', hear);
  await query(client, `listen ${answerChannel}`);
  const giveUpAt = performance.now() + maxWaitMs;
  while (heard.length === 0 && performance.now() < giveUpAt && !(await isFirstInstance(client))) {
    await query(client, 'select pg_notify($1, $2)', [probeChannel, probe]);
    await delay(askEveryMs);
  }
  client.off('notification', hear);
  await query(client, `unlisten ${answerChannel}`);
  return heard[0] ?? null;
}

/** Writes a file and asks the running instances whether they see it. No copy of their directory, however new, passes. */
export async function checkSharedDirectory(client: pg.Client, dataDir: string): Promise<void> {
  const probe = randomUUID();
  await writeFile(probePath(dataDir, probe), '');
  const answer = await sendProbe(client, probe).finally(() => rm(probePath(dataDir, probe), { force: true }));
  if (answer?.isSeen === false) {
    throw new StartError(
      `${dataDir} is not the data directory that instance "${answer.instance}" uses: a file written here does not appear there. All instances need one shared directory, not copies.`,
    );
  }
}
