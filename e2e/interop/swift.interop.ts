import { randomBytes, randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { s3 } from '@/lib/model/port-types/s3';
import { transport } from '@/lib/transports/s3';
import { describeConformance } from '../conformance';
import { fetchAll, listAll, listOnly } from '../conformance/harness';
import { type Swift, startSwift } from '../servers/swift';
import { startTcpProxy } from '../servers/tcp-proxy';
import { driverOf, fileOnDisk, smallFile } from '../servers/transport-kit';

let swift: Swift;
beforeAll(async () => {
  swift = await startSwift();
});
afterAll(() => swift?.stop());

async function newBucket() {
  const bucket = randomUUID();
  await swift.createBucket(bucket);
  return { ...swift.settings, bucket, sendPath: '/', receivePath: '/' };
}

describeConformance({
  name: 'OpenStack Swift’s S3 interface',
  transport,
  schema: s3.schema,
  async start() {
    const { bucket, ...settings } = await newBucket();
    const link = await startTcpProxy(swift.tcpPort);
    return {
      settings: {
        ...settings,
        bucket,
        endpoint: `http://127.0.0.1:${link.tcpPort}`,
        sendPath: 'in',
        receivePath: 'out',
      },
      link,
      wrongLogin: { secretAccessKey: 'wrong-secret' },
      async delivered() {
        const keys = (await swift.keys(bucket)).filter((key) => key.startsWith('in/'));
        return new Map(
          await Promise.all(keys.map(async (key) => [key.slice(3), await swift.get(bucket, key)] as const)),
        );
      },
      offer: async (name, bytes) => void (await swift.put(bucket, `out/${name}`, bytes)),
      occupy: async (name, bytes) => void (await swift.put(bucket, `in/${name}`, bytes)),
      removeFolders: async () => void (await swift.removeBucket(bucket)),
      stop: () => link.stop(),
    };
  },
});

const { connect } = driverOf(transport, s3.schema);

test('a large file goes up in parts, comes back, and can be removed', async () => {
  const settings = await newBucket();
  const bytes = randomBytes(40 * 1024 ** 2);
  await (await connect(settings)).send({ ...fileOnDisk('大 file.bin', bytes), mayHaveLanded: true });
  expect((await swift.get(settings.bucket, '大 file.bin')).equals(bytes)).toBe(true);
  const session = await connect({ ...settings, afterReceive: 'delete' }, { direction: 'receive' });
  const listed = await listOnly(session);
  expect((await fetchAll(session, listed)).equals(bytes)).toBe(true);
  await session.removal.remove(listed);
  expect(await swift.keys(settings.bucket)).toEqual([]);
});

test('1,001 objects are all listed', async () => {
  const settings = await newBucket();
  const session = await connect({ ...settings, ifExists: 'overwrite' });
  await Promise.all(Array.from({ length: 1001 }, (_, number) => session.send(smallFile(`a+b ${number}`))));
  const listed = await listAll(await connect(settings, { direction: 'receive' }));
  expect(new Set(listed.map(({ name }) => name)).size).toBe(1001);
});
