// Stores a small installation of today's format on each database, with what its API answered, for later versions to open.
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import journal from '@/db/migrations/sqlite/meta/_journal.json';
import { startHttpPartner } from '../servers/http-partner';
import { dumpDatabase, startPostgres } from '../servers/postgres';
import { startServer } from '../support/server-process';
import { populate } from './populate';
import { storedDataRoot } from './sample';
import { startSources } from './sources';

const timelines = ['已暂停', 'recovered', 'suspect'].flatMap((id) =>
  ['backoff-periods', 'cycles'].map((list) => `/ports/${id}/${list}`),
);
const logs = ['application', 'transactions', 'audit'].map((log) => `/logs/${log}?limit=1000`);
const paths = [
  '/ports',
  '/files',
  '/settings',
  '/users',
  '/alert-channels',
  '/backoff/groups',
  '/keys',
  '/incidents',
  '/deadlines',
  '/ports/suppliers/upload-links',
  ...logs,
  ...timelines,
];

const folderOf = (database: string) => join(storedDataRoot, `format-${journal.entries.length}-${database}`);

async function record(folder: string, databaseUrl?: string) {
  const [server, partner, sources] = await Promise.all([
    startServer({ databaseUrl }),
    startHttpPartner(),
    startSources(),
  ]);
  try {
    const { api } = server;
    await populate(api, partner, sources);
    const answers = {};
    for (const path of paths) answers[path] = await api.get(path);
    const { items: tokens } = await api.get('/tokens');
    await server.stop();

    mkdirSync(folder, { recursive: true });
    const filter = (path: string) => !/(incoming|\.lock|-wal|-shm)$/.test(path);
    cpSync(server.dataDir, join(folder, 'data'), { recursive: true, filter });
    if (databaseUrl) writeFileSync(join(folder, 'dump.sql'), await dumpDatabase(databaseUrl));
    const stored = { at: new Date(), token: api.token, tokens, answers };
    writeFileSync(join(folder, 'record.json'), `${JSON.stringify(stored, null, 2)}\n`);
  } finally {
    await Promise.all([server.dispose(), partner.stop(), sources.stop()]);
  }
}

for (const folder of ['sqlite', 'postgres'].map(folderOf))
  if (existsSync(folder)) throw new Error(`${folder} is stored already`);

const postgres = await startPostgres();
try {
  await record(folderOf('sqlite'));
  await record(folderOf('postgres'), await postgres.createDatabase());
} finally {
  await postgres.dispose();
}
