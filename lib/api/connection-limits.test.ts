import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { limits } from '@/lib/model/limits';
import { limitConnections } from './connection-limits';

test('one address gets only its share of connections, and gets it back', async () => {
  const accepted = [];
  const server = createServer((socket) => {
    accepted.push(socket.on('error', () => {}));
    socket.write('hello');
  });
  limitConnections(server, false);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of accepted) socket.destroy();
    server.close();
  });
  const isServed = () =>
    new Promise((resolve) =>
      connect(server.address().port, '127.0.0.1')
        .on('error', () => {})
        .on('data', () => resolve(true))
        .on('close', () => resolve(false)),
    );

  for (let count = 0; count < limits.partnerConnectionsPerAddress; count += 1) expect(await isServed()).toBe(true);
  expect(await isServed()).toBe(false);
  await once(accepted[0].destroy(), 'close');
  expect([await isServed(), await isServed()]).toEqual([true, false]);
});
