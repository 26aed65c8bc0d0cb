import { or, sql } from 'drizzle-orm';
import type { LogLevel } from '@/lib/model/log-entry';
import type { Direction } from '@/lib/model/port';
import { hasKeys, type Key, type Page, type PageRequest, type Period, scan, spanOf, unindexed } from '../scan';
import type { Row, Tables } from '../schema/tables';
import type { Db } from '../store/connection';
import { portIdContains } from '../text-match';

export type LogFilter = Period & { portId?: string; portPart?: string };

export type TryFilter = LogFilter & {
  direction?: Direction;
  result?: 'success' | 'failed';
  fileId?: string;
  /** In lower case. Successful tries that lack one of these in their values may be left out. */
  terms?: string[];
};

async function scanLog<Log extends Tables['applicationLog' | 'auditLog']>(
  db: Db,
  log: Log,
  keys: Key[],
  filter: LogFilter,
  page: PageRequest,
): Promise<Page<Log['$inferSelect']>> {
  const span = await spanOf(db, log, log.at, filter);
  return scan(db, log, { ...page, keys, span, tried: [portIdContains(db, log.portId, filter.portPart)] });
}

export function listApplicationRows(
  db: Db,
  filter: LogFilter & { level?: LogLevel },
  page: PageRequest,
): Promise<Page<Row<'applicationLog'>>> {
  const log = db.t.applicationLog;
  const keys: Key[] = [
    [log.portId, filter.portId],
    [log.level, filter.level],
  ];
  return scanLog(db, log, keys, filter, page);
}

export function listAuditRows(db: Db, filter: LogFilter, page: PageRequest): Promise<Page<Row<'auditLog'>>> {
  const log = db.t.auditLog;
  return scanLog(db, log, [[log.portId, filter.portId]], filter, page);
}

/** SQL knows the letter case of ASCII alone, so any other letter that has one stands for anything. */
function patternFor(term: string): string {
  return `%${term.replace(/[%_\\]|[^\0-\x7f]/gu, (letter) => (/\p{Lo}/u.test(letter) && letter.normalize('NFD') === letter ? letter : '%'))}%`;
}

export async function listTries(db: Db, filter: TryFilter, page: PageRequest): Promise<Page<Row<'transactionLog'>>> {
  const log = db.t.transactionLog;
  const { portId, direction, result, fileId, terms = [] } = filter;
  const values = sql`lower(${log.fileName} || ' ' || ${log.portId} || ' ' || ${log.instance} || ' ' || ${log.by})`;
  const isIndexedFailure = result === 'failed' && !fileId;
  const others = hasKeys([
    [log.portId, fileId && portId],
    [log.result, isIndexedFailure ? undefined : result],
    [log.direction, direction],
  ]);
  return scan(db, log, {
    ...page,
    span: await spanOf(db, log, log.at, filter),
    keys: [fileId ? [log.fileId, fileId] : [log.portId, portId]],
    indexed: isIndexedFailure ? sql`${log.result} = 'failed'` : undefined,
    tried: [
      others && unindexed(others),
      portIdContains(db, log.portId, filter.portPart),
      ...terms.map((term) => or(sql`${log.cause} is not null`, sql`${values} like ${patternFor(term)}`)),
    ],
  });
}

export function listCycleRows(db: Db, portId: string, page: PageRequest): Promise<Page<Row<'cycles'>>> {
  return scan(db, db.t.cycles, { ...page, keys: [[db.t.cycles.portId, portId]] });
}

export function listPeriodRows(db: Db, portId: string, page: PageRequest): Promise<Page<Row<'backoffPeriods'>>> {
  return scan(db, db.t.backoffPeriods, { ...page, keys: [[db.t.backoffPeriods.portId, portId]] });
}
