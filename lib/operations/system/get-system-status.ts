import { unreleasedRestore } from '@/db/backup/restore';
import { allInstances } from '@/db/instance-list';
import { countAllFiles } from '@/db/records/totals';
import { readGrace } from '@/db/retention/grace';
import { timelineAt } from '@/db/retention/skipped-time';
import { iso } from '@/lib/model/iso-time';
import type { Handler } from '../context';

export const getSystemStatus: Handler<'getSystemStatus'> = async ({ store, version }) => {
  const now = store.clock.now();
  const instances = (await allInstances(store.read)).map(({ name, runId, ...run }) => ({
    name,
    version: run.version,
    startedAt: iso(run.startedAt),
    // An instance that answers is in contact. On SQLite it has no heartbeat to say so.
    lastContactAt: iso(name === store.instance ? now : run.lastContactAt),
    isLive: runId !== null,
  }));
  const disk = await store.disk.space();
  const restore = await unreleasedRestore(store.read);
  const restored = restore && {
    detectedAt: iso(restore.detectedAt),
    unsentFiles: store.read.unscoped ? (await countAllFiles(store.read)).unsent : restore.unsentFiles,
  };
  const grace = await readGrace(store.read, (await store.settings()).retention, await timelineAt(store.read, now));
  const retentionGrace = grace && { retention: grace.retention, until: iso(grace.until) };
  return {
    version,
    instance: store.instance,
    database: store.read.dialect,
    now: iso(now),
    disk,
    instances,
    restored,
    retentionGrace,
  };
};
