import { setImmediate as nextTurn } from 'node:timers/promises';
import { namesAfter, portsOfPartners, portsWithIds, type ReportPort } from '@/db/reports/ports';
import { dayMs } from '@/db/retention/expiries';
import type { Db } from '@/db/store/connection';
import type { Store } from '@/db/store/store';
import type { ParsedInputOf } from '@/lib/model/contract';
import { type ReportRow, reportPageRows } from '@/lib/model/contract/reports';
import { iso } from '@/lib/model/iso-time';
import { partnerKeyOf } from '@/lib/model/partner';
import type { Span } from '@/lib/model/spans';
import { csvOf } from '../activity/csv';
import type { Handler } from '../context';
import { withPeriod } from '../paging';
import { invalidInput } from '../validation';
import { coveredPeriod } from './covered-period';
import { type Group, reportRows } from './report-rows';

type Request = ParsedInputOf<'getPartnerReport'>;

/** The last row of the page before. Partners come first, and then the ports that have none. */
type Position = { kind: 'partner' | 'port'; name: string };

const defaultDays = 30;

function positionOf(cursor: string | undefined): Position {
  if (!cursor) return { kind: 'partner', name: '' };
  const [, kind, name] = /^(partner|port) (\P{Cc}+)$/u.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  if (!name) throw invalidInput({ cursor: { code: 'cursor' } });
  return { kind: kind as Position['kind'], name };
}

function askedPeriod(store: Store, request: Pick<Request, 'from' | 'until'>): Span {
  const given = withPeriod(request);
  const now = store.clock.now();
  const until = given.until ?? Math.max(now, given.from ?? now);
  const from = given.from ?? Math.min(until, now) - defaultDays * dayMs;
  if (until < from) throw invalidInput({ until: { code: 'period-order' } });
  return { from, until };
}

/** One more than the limit, if there are more. */
async function rowsAfter(db: Db, request: Request, period: Span): Promise<Position[]> {
  const { partner, portId, byPort, search = '' } = request;
  const after = positionOf(request.cursor);
  if (portId) return [{ kind: 'port', name: portId }];
  if (partner && !byPort) return [{ kind: 'partner', name: partnerKeyOf(partner) }];

  const common = { ...period, search, limit: request.limit + 1 };
  const partners = partner || after.kind === 'port' ? [] : await namesAfter(db, null, { ...common, after: after.name });
  const ports =
    partners.length > request.limit
      ? []
      : await namesAfter(db, partnerKeyOf(partner ?? ''), {
          ...common,
          after: after.kind === 'port' ? after.name : '',
        });
  return [
    ...partners.map((name) => ({ kind: 'partner' as const, name })),
    ...ports.map((name) => ({ kind: 'port' as const, name })),
  ];
}

async function groupsOf(db: Db, rows: Position[], { partner, portId }: Request, period: Span): Promise<Group[]> {
  const namesOf = (kind: Position['kind']): string[] => rows.filter((row) => row.kind === kind).map(({ name }) => name);
  const groups = new Map<string, Group>(
    rows.map(({ kind, name }) => [`${kind} ${name}`, { portId: kind === 'port' ? name : null, ports: [] }]),
  );
  function add(key: string, port: ReportPort): void {
    if (port.createdAt <= period.until && (port.deletedAt ?? Infinity) >= period.from)
      groups.get(key)?.ports.push(port);
  }
  for (const port of await portsOfPartners(db, namesOf('partner'))) add(`partner ${port.partnerKey}`, port);
  const ownKey = partnerKeyOf(partner ?? '');
  for (const port of await portsWithIds(db, namesOf('port')))
    if (portId || port.partnerKey === ownKey) add(`port ${port.id}`, port);
  return [...groups.values()].filter(({ ports }) => ports.length > 0);
}

export const getPartnerReport: Handler<'getPartnerReport'> = async ({ store }, request) => {
  const asked = askedPeriod(store, request);
  const period = await coveredPeriod(store, asked);
  const isCovered = period.from <= asked.until && period.from <= store.clock.now();
  const found = isCovered ? await rowsAfter(store.read, request, period) : [];
  const rows = found.slice(0, request.limit);
  const last = found.length > rows.length && rows.at(-1);
  const items: ReportRow[] = [];
  while (rows.length > 0) {
    const groups = await groupsOf(store.read, rows.splice(0, reportPageRows), request, period);
    items.push(...(await reportRows(store.read, groups, period)));
    // Transfers and other pages go on during a long report.
    if (rows.length > 0) await nextTurn();
  }
  return {
    from: iso(period.from),
    until: iso(period.until),
    items,
    nextCursor: last ? Buffer.from(`${last.kind} ${last.name}`).toString('base64url') : null,
  };
};

const csvColumns = [
  'partner',
  'portId',
  'ports',
  'availability',
  'downtimeSeconds',
  'incidents',
  'filesSent',
  'filesReceived',
  'medianDelaySeconds',
  'p95DelaySeconds',
  'deadlinesMet',
  'deadlinesMissed',
] as const satisfies (keyof ReportRow)[];

export const exportPartnerReport: Handler<'exportPartnerReport'> = async (context, filter) => {
  // Fixed here, so that every page of the file has the same period, and a wrong one is refused before the file begins.
  const { from, until } = askedPeriod(context.store, filter);
  return csvOf(context, 'partner-report', {
    headings: csvColumns.map((column) => context.words.t(`reports.csv.${column}`)),
    list: (page) => getPartnerReport(context, { ...filter, from: iso(from), until: iso(until), ...page }),
    cellsOf: (row) => csvColumns.map((column) => row[column]),
  });
};
