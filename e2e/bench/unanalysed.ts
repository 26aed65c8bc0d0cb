import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { openStore } from '@/db/store/store';
import { queryOnce, startPostgres } from '../servers/postgres';
import { type BenchOptions, elapsedMs, type Figure, inParallel, under } from './figures';
import { startProduct } from './product';
import { consolePaths } from './requests';
import { seed } from './seed';
import { startSink } from './sink';

/** A large PostgreSQL database without statistics and without autovacuum, as just after a restore. */
export async function unanalysedBench({ scale }: BenchOptions): Promise<Figure[]> {
  const [postgres, sink] = await Promise.all([startPostgres(), startSink()]);
  const databaseUrl = await postgres.createDatabase();
  const location = { databaseUrl, dataDir: await mkdtemp(join(tmpdir(), 'breakwater-')) };
  const options = { files: 300_000 * scale, ports: 100, partnerUrl: sink.url, days: 20 };
  const rowsScanned = async () => {
    // A connection reports its counts within ten seconds.
    await delay(11_000);
    const large = `select coalesce(sum(seq_tup_read), 0) as rows from pg_stat_user_tables where n_live_tup >= ${options.files}`;
    return Number((await queryOnce(databaseUrl, large))[0].rows);
  };
  try {
    await queryOnce(databaseUrl, 'alter system set autovacuum = off');
    await queryOnce(databaseUrl, 'select pg_reload_conf()');
    const store = await openStore({ ...location, instance: 'main' });
    await seed(store, options).finally(store.close);
    await queryOnce(databaseUrl, 'delete from pg_statistic');

    const product = await startProduct(location);
    try {
      const id = await product.addPort({ type: 'http', settings: { url: `${sink.url}/{name}` } });
      const before = await rowsScanned();
      const arrived = sink.expect(1000);
      await inParallel(1000, 16, (index) => product.upload(id, `${index}.edi`, Buffer.alloc(4096)));
      await arrived;
      const scanned = (await rowsScanned()) - before;
      const times = [];
      for (const path of consolePaths.filter((path) => path.includes('search=')))
        times.push(await elapsedMs(() => product.api.get(path.replace('/api/v1', ''))));
      return [
        under('Rows of large tables read in full scans for 1,000 deliveries', scanned, 1, 'rows'),
        under('The slowest search, first try', Math.max(...times), 1000, 'ms'),
      ];
    } finally {
      await product.stop();
    }
  } finally {
    sink.stop();
    await postgres.dispose();
    await rm(location.dataDir, { recursive: true });
  }
}
