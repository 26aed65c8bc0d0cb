import { randomBytes, randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { s3 } from '@/lib/model/port-types/s3';
import { transport } from '@/lib/transports/s3';
import { describeConformance } from '../conformance';
import { fetchAll, listAll, listOnly } from '../conformance/harness';
import { startTcpProxy } from '../servers/tcp-proxy';
import { driverOf, fileOnDisk, smallFile } from '../servers/transport-kit';

/** A real store, and a way to it that is not the client under test. */
type Store = {
  tcpPort: number;
  settings: object;
  createBucket(bucket: string): Promise<unknown>;
  removeBucket(bucket: string): Promise<unknown>;
  put(bucket: string, key: string, body: Buffer, headers?: Record<string, string>): Promise<unknown>;
  get(bucket: string, key: string): Promise<Buffer>;
  keys(bucket: string): Promise<string[]>;
};

const driver = driverOf(transport, s3.schema);

/** The conformance suite and what is particular to S3. `store` is called once the server runs. */
export function describeStore(
  name: string,
  store: () => Store,
  { host = '127.0.0.1', addressing = 'auto' } = {},
): void {
  async function newBucket(tcpPort = store().tcpPort) {
    const bucket = randomUUID();
    await store().createBucket(bucket);
    const where = { endpoint: `http://${host}:${tcpPort}`, addressing, bucket };
    return { ...store().settings, ...where, sendPath: '/', receivePath: '/' };
  }
  const openSource = (settings: object) =>
    driver.connect({ ...settings, afterReceive: 'delete' }, { direction: 'receive' });

  describeConformance({
    name,
    transport,
    schema: s3.schema,
    async start() {
      const link = await startTcpProxy(store().tcpPort);
      const settings = await newBucket(link.tcpPort);
      const { bucket } = settings;
      async function under(prefix: string): Promise<Map<string, Buffer>> {
        const keys = (await store().keys(bucket)).filter((key) => key.startsWith(prefix));
        return new Map(
          await Promise.all(
            keys.map(async (key) => [key.slice(prefix.length), await store().get(bucket, key)] as const),
          ),
        );
      }
      return {
        settings: { ...settings, sendPath: 'in', receivePath: 'out' },
        link,
        wrongLogin: { secretAccessKey: 'wrong-secret' },
        delivered: () => under('in/'),
        atSource: () => under('out/'),
        offer: async (name, bytes) => void (await store().put(bucket, `out/${name}`, bytes)),
        occupy: async (name, bytes) => void (await store().put(bucket, `in/${name}`, bytes)),
        removeFolders: async () => void (await store().removeBucket(bucket)),
        stop: () => link.stop(),
      };
    },
  });

  describe(name, () => {
    test('a large file goes up in parts, comes back, and can be removed', async () => {
      const settings = await newBucket();
      const bytes = randomBytes(40 * 1024 ** 2);
      await (await driver.connect(settings)).send({ ...fileOnDisk('大 file.bin', bytes), mayHaveLanded: true });
      expect((await store().get(settings.bucket, '大 file.bin')).equals(bytes)).toBe(true);
      const source = await openSource(settings);
      const listed = await listOnly(source);
      expect((await fetchAll(source, listed)).equals(bytes)).toBe(true);
      await source.removal.remove(listed);
      expect(await store().keys(settings.bucket)).toEqual([]);
    });

    test('1,001 objects are all listed', async () => {
      const settings = await newBucket();
      const sender = await driver.connect({ ...settings, ifExists: 'overwrite' });
      await Promise.all(Array.from({ length: 1001 }, (_, number) => sender.send(smallFile(`a+b ${number}`))));
      const listed = await listAll(await openSource(settings));
      expect(new Set(listed.map(({ name }) => name)).size).toBe(1001);
    });

    test('a gzip object comes unpacked, and a folder’s mark does not come', async () => {
      const settings = await newBucket();
      await store().put(settings.bucket, 'orders.csv', gzipSync('a,b'), { 'content-encoding': 'gzip' });
      await store().put(settings.bucket, 'archive_$folder$', Buffer.alloc(0));
      const source = await openSource(settings);
      const listed = await listOnly(source);
      expect(String(await fetchAll(source, listed))).toBe('a,b');
      await source.removal.remove(listed);
      expect(await store().keys(settings.bucket)).toEqual(['archive_$folder$']);
    });

    test('a wrong bucket is named as such', async () => {
      const { cause } = await driver.test({ ...(await newBucket()), bucket: 'wrong' });
      expect(cause).toMatchObject({ httpReason: 'no-bucket', path: 'wrong' });
    });
  });
}
