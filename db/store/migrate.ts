import { fileURLToPath } from 'node:url';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { migrationsUrl } from '../migrations-url';
import type { Driver } from './driver';
import { StartError } from './errors';

/** Call inside a write job: its lock makes instances that start together migrate once. */
export async function migrate(driver: Driver): Promise<void> {
  const migrations = readMigrationFiles({
    migrationsFolder: fileURLToPath(new URL(driver.writer.dialect, migrationsUrl)),
  });
  await driver.execute('create table if not exists format_version (version integer not null)');
  const version = Number((await driver.execute('select max(version) from format_version'))[0]?.[0] ?? 0);
  if (version > migrations.length) {
    throw new StartError(
      `The data is from a newer Breakwater (format ${version}; this one reads up to ${migrations.length}). Upgrade Breakwater.`,
    );
  }
  if (version === migrations.length) return;
  for (const statement of migrations.slice(version).flatMap((migration) => migration.sql))
    await driver.execute(statement);
  await driver.execute(`insert into format_version values (${migrations.length})`);
}
