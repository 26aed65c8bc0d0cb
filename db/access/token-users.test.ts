import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { queryOnce } from '@/e2e/servers/postgres';
import { copyOf } from '@/e2e/stored-data/open';
import { postgresUrl, testStore } from '@/e2e/support/test-store';
import { selectTokens } from './tokens';
import { findUser } from './users';

const at = 4e12;
const tokenMadeByUser = `
  insert into tokens (id, secret_hash, name, role, created_at) values ('made', 'hash', 'ERP', 'viewer', ${at});
  insert into audit_log ("at", "by", action, details)
  values (${at}, '${JSON.stringify({ kind: 'user', name: 'operator@example.com' })}', 'token-created', '{}')`;

test('the upgrade finds who made a token in the audit log', async () => {
  const location = await copyOf(postgresUrl ? 'format-2-postgres' : 'format-2-sqlite');
  if (location.databaseUrl) await queryOnce(location.databaseUrl, tokenMadeByUser);
  else new Database(join(location.dataDir, 'breakwater.db')).exec(tokenMadeByUser).close();

  const { read } = await testStore(location);
  const user = await findUser(read, 'email', 'operator@example.com');
  const [made, ...others] = await selectTokens(read, 100);
  expect(made).toMatchObject({ name: 'ERP', userId: user.id });
  expect(new Set(others.map(({ userId }) => userId))).toEqual(new Set([null]));
});
