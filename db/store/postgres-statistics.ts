import type pg from 'pg';
import { query } from './postgres-client';

const checkEveryMs = 2000;

/** Tables of some size that have never been analysed, have doubled since, or have had half of their rows changed. */
const staleTables = `select class.oid::regclass::text
  from pg_class class, lateral (select pg_relation_size(class.oid) / current_setting('block_size')::int as pages) size
  where relkind = 'r' and relnamespace = (select relnamespace from pg_class where oid = to_regclass('format_version'))
    and pages > 16
    and (pages > 2 * relpages
      or pg_stat_get_mod_since_analyze(class.oid) > 1000 + reltuples / 2
      or (reltuples > 0 and not exists (select from pg_stats where schemaname = current_schema and tablename = relname)))`;

/**
 * Keeps the planner's statistics fresh. Autovacuum can be off, comes a minute late, and has not seen a restored dump.
 * Without statistics, PostgreSQL reads a whole table where an index would do.
 */
export class Statistics {
  #checkedAt = Number.NEGATIVE_INFINITY;
  #running: Promise<void> | null = null;

  constructor(private readonly pool: pg.Pool) {}

  /** Does nothing if it has just run. Never fails, since the next commit calls it again. */
  async refresh(): Promise<void> {
    if (performance.now() - this.#checkedAt < checkEveryMs) return;
    this.#running ??= this.#analyse()
      .catch(() => {})
      .then(() => {
        this.#checkedAt = performance.now();
        this.#running = null;
      });
    await this.#running;
  }

  async #analyse(): Promise<void> {
    for (const [table] of await query(this.pool, staleTables)) await query(this.pool, `analyze (skip_locked) ${table}`);
  }
}
