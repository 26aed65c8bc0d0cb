import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { postgresSkipReason, postgresUrlOn, startPostgres } from '../servers/postgres';
import { startServer } from '../support/server-process';
import { expect, test } from './fixtures';

test.skip(Boolean(postgresSkipReason), String(postgresSkipReason));

/** A way to PostgreSQL that, once armed, goes away just as a commit has been sent. */
async function startFailingLink(targetPort: number) {
  let isArmed = false;
  const relay = createServer((client) => {
    const database = connect(targetPort, '127.0.0.1');
    for (const socket of [client, database]) socket.on('error', () => {});
    relay.once('cut', () => client.destroy());
    client.on('close', () => database.end());
    client.pipe(database).pipe(client);
    client.on('data', (bytes) => isArmed && bytes.includes('; commit') && relay.close().emit('cut'));
  }).setMaxListeners(0);
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  return {
    tcpPort: (relay.address() as AddressInfo).port,
    failAtNextCommit() {
      isArmed = true;
      return once(relay, 'cut');
    },
  };
}

test('SIGTERM ends a server whose database went away in the middle of a commit', async () => {
  const postgres = await startPostgres();
  const link = await startFailingLink(postgres.tcpPort);
  const server = await startServer({ databaseUrl: postgresUrlOn(link.tcpPort) });
  try {
    await link.failAtNextCommit();
    expect(await server.stop()).toBe(0);
    expect(server.log.at(-1)).toMatchObject({ level: 'warn', code: 'stop-cut-short' });
  } finally {
    await server.dispose();
    await postgres.dispose();
  }
});
