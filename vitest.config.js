import { defineConfig } from 'vitest/config';
import { freePort } from './e2e/servers/free-port.ts';
import { postgresSkipReason, postgresUrlOn } from './e2e/servers/postgres.ts';

const projects = [{ extends: true, test: { name: 'unit', include: ['{lib,db,components,scripts}/**/*.test.ts'] } }];

// With TEST_POSTGRES_URL set from outside, the tests run once, on that server.
if (!process.env.TEST_POSTGRES_URL) {
  if (postgresSkipReason) console.warn(postgresSkipReason);
  else {
    projects.push({
      extends: true,
      test: {
        name: 'postgres',
        include: ['{db,lib/engine,lib/operations,lib/alerts}/**/*.test.ts'],
        env: { TEST_POSTGRES_URL: postgresUrlOn(await freePort()) },
        globalSetup: 'e2e/support/postgres-project.ts',
      },
    });
  }
}

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: { projects, testTimeout: 60_000, hookTimeout: 60_000 },
});
