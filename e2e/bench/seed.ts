import { createHash } from 'node:crypto';
import { getTableColumns, sql } from 'drizzle-orm';
import { recordDeadlines } from '@/db/deadlines/record';
import { insertPayloads } from '@/db/payloads/rows';
import { hourMs } from '@/db/ports/counters';
import { allPortIds, loadPort } from '@/db/ports/load';
import { insertPort } from '@/db/ports/save';
import { storeTransition } from '@/db/ports/standings';
import type { Store } from '@/db/store/store';
import { sumTransfers } from '@/lib/engine/housekeeping/sum-transfers';
import { draftPort } from '@/lib/operations/ports/draft';
import { seedIncidents } from './seed-incidents';

export type SeedOptions = {
  /** Also the number of rows in each of the three logs. */
  files: number;
  /** At least 2. Every second one is in backoff for 12 hours, on the store's own instance. */
  ports: number;
  /** The ports are HTTP ports that send here. Nothing is due, since only ports in backoff have Unsent files. */
  partnerUrl: string;
  /** The files and log rows are spread evenly over this many days before now. */
  days?: number;
  /** Every file is Unsent, on the first port. */
  allWaiting?: boolean;
};

const sliceRows = 50_000;
const slicePorts = 200;
const causeCodes = ['connection-refused', 'timeout', 'login'] as const;
const content = Buffer.alloc(4096, 'order ');

export const seededPortId = (index: number) => `port-${index}`;
export const seededFileId = (n: number) => `00000000-0000-7000-8000-${1e11 + n}`;

const json = (value) => sql.raw(`'${JSON.stringify(value)}'`);

async function seedPorts(store: Store, { ports, partnerUrl }: SeedOptions) {
  const drafter = { store, actor: { role: 'admin' as const } };
  // The pauses outlast it, so it is at risk on the ports in backoff. Its warning time does not come during a run.
  const dueHour = (new Date(store.clock.now()).getUTCHours() + 6) % 24;
  const deadline = { name: 'Daily orders', direction: 'send', cron: `0 ${dueHour} * * *`, mask: '*.edi' };
  const template = await draftPort(drafter, {
    id: 'template',
    type: 'http',
    settings: { url: partnerUrl },
    deadlines: [deadline],
  });
  for (let start = 0; start < ports; start += slicePorts) {
    await store.write(async (tx) => {
      for (let index = start; index < Math.min(ports, start + slicePorts); index++) {
        const id = seededPortId(index);
        const config = {
          ...template.config,
          id,
          description: `Orders for partner ${index}`,
          partner: `Partner ${index % 500}`,
          priority: index % 50 === 0 ? 'critical' : 'normal',
        };
        await insertPort(tx, store.vault, { ...template, config });
        if (index % 2 === 1) continue;
        const port = await loadPort(tx, id);
        const backoff = {
          cause: { code: causeCodes[index % 3], host: port.host },
          isConnectionFault: true,
          since: tx.now,
          direction: 'send',
          failures: 3,
          pauses: 1,
          resumeAt: tx.now + 12 * hourMs,
          earlyRun: { lastAt: tx.now, failed: 0 },
        };
        const standing = { streaks: { send: 0, receive: 0 }, backoff };
        const standings = new Map([[tx.instance, standing]]);
        await storeTransition(tx, port, { ...port.state, standings, notices: [{ kind: 'paused', backoff }] });
      }
      await tx.q.delete(tx.t.alerts);
    });
  }
}

/** The database makes the rows itself, from expressions in `n`, which runs from 1 to `count`. */
async function insertSeries(store: Store, tableName: string, count: number, values) {
  for (let first = 1; first <= count; first += sliceRows) {
    const last = Math.min(count, first + sliceRows - 1);
    await store.write(async ({ q, t, dialect }) => {
      const table = t[tableName];
      const sqlName = tableName.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
      const seq = sql.raw(dialect === 'sqlite' ? 'null' : `nextval('${sqlName}_seq_seq')`);
      const columns = Object.entries(getTableColumns(table)).map(
        ([name, column]) => ({ seq, ...values })[name] ?? sql.raw(String(column.default ?? null)),
      );
      const series = sql.raw(`(with recursive series(n) as (select cast(${first} as bigint) union all
        select n + 1 from series where n < ${last}) select n from series) as series`);
      await q.insert(table).select(sql`select ${sql.join(columns, sql`, `)} from ${series}`);
    });
  }
}

async function countWhatWasSeeded({ q, t: { files, portStates, hourlyTotals } }) {
  const ofPort = (status) =>
    sql.raw(`(select count(*) from files where files.port_id = port_states.port_id and files.status = '${status}')`);
  await q.update(portStates).set({ unsent: ofPort('unsent'), success: ofPort('success'), error: ofPort('error') });
  await q.update(portStates).set({ sendDueAt: 0 }).where(sql`${portStates.unsent} > 0`);
  const tally = (condition) => `sum(case when ${condition} then 1 else 0 end)`;
  const [unsent, success, error] = ['unsent', 'success', 'error'].map((status) => tally(`status = '${status}'`));
  const totals = [
    `created_at - created_at % ${hourMs}`,
    success,
    `${unsent} + ${error}`,
    0,
    unsent,
    unsent,
    success,
    error,
    0,
  ];
  await q.insert(hourlyTotals).select(sql`select ${sql.raw(totals.join())} from ${files} group by 1`);
}

/**
 * Fills an empty store, with counters that agree with its rows. The first port has half of the files, and the others
 * share the rest. A tenth of those on ports in backoff are Unsent, and a few are in Error. All share one payload.
 */
export async function seed(store: Store, options: SeedOptions) {
  const { files, ports, days = 300, allWaiting } = options;
  const now = store.clock.now();
  const stepMs = Math.floor((days * 24 * hourMs) / files);
  const sha256 = createHash('sha256').update(content).digest('hex');
  const payload = { bytes: content, diskName: null, size: content.length, sha256 };
  const [payloadSeq] = await store.write((tx) => insertPayloads(tx, [{ ...payload, holders: files }]));

  const at = sql.raw(`${now - files * stepMs} + n * ${stepMs}`);
  // Shorter than a step, so that the files stay in order of time.
  const delayMs = sql.raw(`n * 7919 % 997 * (n % 101) * ${Math.min(stepMs, hourMs)} / 101000`);
  const portIndex = sql.raw(allWaiting ? '0' : `((n % 2) * (n / 2 % ${ports}))`);
  const portId = sql`'port-' || ${portIndex}`;
  const fileId = sql`'00000000-0000-7000-8000-' || (100000000000 + n)`;
  const name = sql`case n % 3 when 0 then 'order-' when 1 then 'invoice-' else '订单-' end || n || '.edi'`;
  const isFailed = sql`(${portIndex} % 2 = 0 and n % 11 = 0)`;
  const ifFailed = (then, otherwise) => sql`case when ${isFailed} then ${then} else ${otherwise} end`;
  const refused = { code: 'http-status', host: new URL(options.partnerUrl).hostname, httpStatus: 500 };
  const cause = ifFailed(json(refused), sql`null`);
  const automation = json({ kind: 'automation', name: '' });
  const uploader = json({ kind: 'token', name: 'erp' });
  const instance = sql`cast(${store.instance} as text)`;

  await insertSeries(store, 'files', files, {
    id: fileId,
    portId,
    direction: sql`'send'`,
    status: allWaiting
      ? sql`'unsent'`
      : ifFailed(sql`case when n % 97 = 0 then 'error' else 'unsent' end`, sql`'success'`),
    name,
    nameKey: name,
    size: sql.raw(String(content.length)),
    sha256: sql.raw(`'${sha256}'`),
    payloadSeq: sql.raw(String(payloadSeq)),
    createdAt: sql`${at} - ${delayMs}`,
    dueAt: sql`0`,
    deliveredAt: ifFailed(sql`null`, at),
    queuedBy: uploader,
    sentBy: ifFailed(sql`null`, automation),
    cause,
  });
  const result = ifFailed(sql`'failed'`, sql`'success'`);
  const tried = { at, portId, instance, direction: sql`'send'`, result, fileId, fileName: name, by: automation, cause };
  await insertSeries(store, 'transactionLog', files, tried);
  const paused = json({ code: 'backoff-paused', failures: 3, resumeAt: now, cause: refused });
  const ended = json({ code: 'backoff-ended', reason: 'saved', by: { kind: 'token', name: 'erp' } });
  const level = ifFailed(sql`'warning'`, sql`'info'`);
  await insertSeries(store, 'applicationLog', files, { at, portId, instance, level, entry: ifFailed(paused, ended) });
  const deed = { at, portId, by: uploader, action: sql`'manual-send'`, details: json({}) };
  await insertSeries(store, 'auditLog', files, deed);

  await seedPorts(store, options);
  await store.write((tx) => seedIncidents(tx, days, refused));
  await sumTransfers(store);
  await store.write(countWhatWasSeeded);
  // As in an installation that has been running, the results are up to date.
  for (const rest = await allPortIds(store.read); rest.length > 0; ) {
    const ids = rest.splice(0, slicePorts);
    await store.write((tx) => recordDeadlines(tx, ids));
  }
}
