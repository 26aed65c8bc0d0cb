import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { diskPartner } from '@/e2e/conformance';
import { digests, faultOf, Harness } from '@/e2e/conformance/harness';
import { startFtpServer } from '@/e2e/servers/ftp-server';
import { forTest } from '@/e2e/servers/transport-kit';
import { ftp } from '@/lib/model/port-types/ftp';
import { transport } from '.';

const mib = 1024 ** 2;

test.each(['refused', 'ignored', 'truncated'])('broken transfers end whole where REST is %s', async (restarts) => {
  const disk = await forTest(diskPartner());
  const server = Object.assign(await forTest(startFtpServer({ root: disk.root, tls: 'none' })), { restarts });
  const settings = { ...server.settings, sendPath: 'in', receivePath: 'out' };
  const harness = await Harness.create({ transport, schema: ftp.schema }, settings);
  const file = await harness.file('a.bin', randomBytes(20 * mib));

  server.link.failAfter('reset', 'up', 18 * mib);
  await faultOf(harness.send(file));
  server.link.heal();
  await harness.send(file);
  expect(digests(await disk.delivered())).toEqual(digests([file]));

  await disk.offer('a.bin', file.bytes);
  const port = await harness.port({});
  server.link.failAfter('reset', 'down', 18 * mib);
  expect(await port.receive()).toMatchObject({ succeeded: 0 });
  server.link.heal();
  expect(await port.receive()).toMatchObject({ succeeded: 1 });
  expect(digests(await port.received())).toEqual(digests([file]));
});

test('an upload starts again if its beginning has changed, as when it is signed with another key', async () => {
  const disk = await forTest(diskPartner());
  const server = await forTest(startFtpServer({ root: disk.root, tls: 'none' }));
  const harness = await Harness.create({ transport, schema: ftp.schema }, { ...server.settings, sendPath: 'in' });
  const first = await harness.file('a.pgp', randomBytes(20 * mib));
  server.link.failAfter('reset', 'up', 18 * mib);
  await faultOf(harness.send(first));
  server.link.heal();

  const second = await harness.file('a.pgp', Buffer.concat([randomBytes(16), first.bytes.subarray(16)]));
  await harness.send({ ...second, id: first.id });
  expect(digests(await disk.delivered())).toEqual(digests([second]));
});
