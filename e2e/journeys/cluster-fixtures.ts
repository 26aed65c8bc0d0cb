import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { certificates } from '../servers/certificates';
import { type HttpPartner, startHttpPartner } from '../servers/http-partner';
import { type Postgres, startPostgres } from '../servers/postgres';
import { restClient } from '../support/rest-client';
import { ServerProcess } from '../support/server-process';
import { test as base } from './fixtures';

/** b does not trust the private CA. b's clock is a minute ahead of a's, and c's a minute behind. */
export type Cluster = Record<'a' | 'b' | 'c', ServerProcess> & { dataDir: string; databaseUrl: string };

const skewedClock = join(import.meta.dirname, '../support/skewed-clock.cjs');

/** Three real processes that start together on an empty database. `server`, `api` and `page` are those of a. */
export const test = base.extend<{ postgres: Postgres; cluster: Cluster; partner: HttpPartner }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async postgres({}, use) {
    const postgres = await startPostgres();
    await use(postgres);
    await postgres.dispose();
  },

  // biome-ignore lint/correctness/noEmptyPattern: as above
  async partner({}, use) {
    const partner = await startHttpPartner();
    await use(partner);
    await partner.stop();
  },

  async cluster({ postgres: { url: databaseUrl }, scratch }, use, testInfo) {
    const [dataDir, caPath] = [join(scratch, 'data'), join(scratch, 'ca.pem')];
    await Promise.all([mkdir(dataDir), writeFile(caPath, certificates().ca)]);
    const instance = (name: string, env: Record<string, string>): ServerProcess =>
      new ServerProcess(dataDir, {
        dataDir,
        databaseUrl,
        env,
        flags: ['--instance', name],
        nodeFlags: ['--require', skewedClock],
      });
    const instances = {
      a: instance('a', { CLOCK_SKEW_MS: '0', NODE_EXTRA_CA_CERTS: caPath }),
      b: instance('b', { CLOCK_SKEW_MS: '60000' }),
      c: instance('c', { CLOCK_SKEW_MS: '-60000', NODE_EXTRA_CA_CERTS: caPath }),
    };
    const all = Object.values(instances);
    try {
      await Promise.all(all.map((server) => server.start()));
      const { stdout: token } = await instances.a.command(['token', 'create', 'tests', '--role', 'admin']);
      for (const server of all) server.api = restClient(server.url, token.trim());
      await use({ ...instances, dataDir, databaseUrl });
    } finally {
      await Promise.all(all.map((server) => server.dispose()));
    }
    if (testInfo.status === testInfo.expectedStatus) return;
    for (const [name, { output }] of Object.entries(instances)) await testInfo.attach(name, { body: output });
  },

  server: ({ cluster }, use) => use(cluster.a),
});
