import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import pg from 'pg';
import { type Change, everything } from '@/lib/model/change';
import { StartError } from './errors';
import { connectClient, query, type WatchedClient } from './postgres-client';
import { answerProbes, checkSharedDirectory } from './shared-directory';

/** A connection that holds the lock on the instance's name, and listens for other instances' commits. */
export type InstanceLock = {
  id: string;
  isHeld(): boolean;
  shareDirectory(dataDir: string): Promise<void>;
  end(): Promise<void>;
};

const channel = 'breakwater';
const maxNoticeBytes = 7900;

// Keep-alives free the name soon after a machine vanishes without closing its connections.
const sessionSettings = `listen ${channel}; set tcp_keepalives_idle = 5; set tcp_keepalives_interval = 2; set tcp_keepalives_count = 3`;

/** The statement that tells the other instances of a change, when its transaction commits. */
export function notifyStatement(change: Change, sender: InstanceLock | undefined): string {
  const whole = JSON.stringify({ sender: sender?.id, change });
  const notice =
    Buffer.byteLength(whole) <= maxNoticeBytes
      ? whole
      : JSON.stringify({ sender: sender?.id, change: { ...change, ports: 'all' } });
  return `notify ${channel}, ${pg.escapeLiteral(notice)}`;
}

export async function takeInstanceLock(
  url: string,
  name: string,
  onChange: (change: Change) => void,
): Promise<InstanceLock> {
  const id = randomUUID();
  let isEnded = false;
  let client: WatchedClient;
  let sharedDir: string | null = null;

  async function connect(): Promise<boolean> {
    const candidate = await connectClient(url, sessionSettings);
    const rows = await query(candidate, 'select pg_try_advisory_lock(hashtextextended($1, 0))', [
      `breakwater instance ${name}`,
    ]);
    if (rows[0]?.[0] !== true || isEnded) {
      await candidate.end();
      return false;
    }
    if (sharedDir) await answerProbes(candidate, sharedDir, name);
    client = candidate;
    client.once('end', reconnect);
    client.on('notification', ({ channel: from, payload = '' }) => {
      if (from !== channel) return;
      const notice: { sender?: string; change: Change } = JSON.parse(payload);
      if (notice.sender !== id) onChange(notice.change);
    });
    return true;
  }

  async function reconnect(): Promise<void> {
    while (!isEnded && !(await connect().catch(() => false))) await delay(500);
    // Notifications were missed while disconnected.
    if (!isEnded) onChange(everything);
  }

  // PostgreSQL takes a moment to notice that a killed process has gone.
  const isLocked = (await connect()) || (await delay(1000).then(connect));
  if (!isLocked)
    throw new StartError(`An instance named "${name}" is already running. Give this one its own --instance name.`);
  return {
    id,
    isHeld: () => !client.isBroken,
    async shareDirectory(dataDir) {
      await checkSharedDirectory(client, dataDir);
      await answerProbes(client, dataDir, name);
      sharedDir = dataDir;
    },
    async end() {
      isEnded = true;
      await client.end();
    },
  };
}
