import type { TestProject } from 'vitest/node';
import { migrate } from '@/db/store/migrate';
import { openPostgres } from '@/db/store/postgres';
import { startPostgres } from '../servers/postgres';

/** Starts the `postgres` project's server. Each test's database is a copy of the template, and so has its tables. */
export default async function setUp({ config }: TestProject): Promise<() => Promise<void>> {
  const postgres = await startPostgres({ tcpPort: Number(new URL(config.env.TEST_POSTGRES_URL).port) });
  const template = await openPostgres(new URL('template1', postgres.url).href);
  await migrate(template);
  await template.close();
  return postgres.dispose;
}
