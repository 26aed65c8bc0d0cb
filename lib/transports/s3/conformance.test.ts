import { describeConformance } from '@/e2e/conformance';
import { s3Error, startS3Store } from '@/e2e/servers/s3-store';
import { startTcpProxy } from '@/e2e/servers/tcp-proxy';
import { s3 } from '@/lib/model/port-types/s3';
import { transport } from '.';

describeConformance({
  name: 'S3',
  transport,
  schema: s3.schema,
  async start() {
    const store = await startS3Store();
    const link = await startTcpProxy(store.http.tcpPort);
    const taken = new Map();
    const changeFacts = (change) => {
      const before = store.listing.facts ?? ((facts) => facts);
      store.listing.facts = (facts) => ({ ...before(facts), ...change(facts) });
    };
    const answerPuts = (answer) => {
      store.script = ({ method }) => (method === 'PUT' ? answer : undefined);
    };
    return {
      settings: {
        ...store.settings,
        endpoint: `http://127.0.0.1:${link.tcpPort}`,
        sendPath: 'in',
        receivePath: '/out/',
      },
      link,
      wrongLogin: { secretAccessKey: 'wrong-secret' },
      logins: () => store.http.requests.filter(({ headers }) => headers.authorization).length,
      delivered: async () =>
        new Map(
          [...taken, ...store.objects]
            .filter(([key]) => key.startsWith('in/'))
            .map(([key, { bytes }]) => [key.slice(3), bytes]),
        ),
      offer: async (name, bytes) => void store.put(`out/${name}`, bytes),
      occupy: async (name, bytes) => void store.put(`in/${name}`, bytes),
      async removeFolders() {
        store.hasBucket = false;
      },
      failAfterData() {
        answerPuts(s3Error(403, 'QuotaExceeded'));
        return 'partner-full';
      },
      hangAfterData: () => answerPuts('hang'),
      keepOnlyPart() {
        store.onStored = (_, object) => Object.assign(object, { bytes: object.bytes.subarray(1) });
      },
      takeOnArrival() {
        store.onStored = (key, object) => taken.set(key, object) && store.objects.delete(key);
      },
      allowAtOnce(count) {
        store.http.server.maxConnections = count;
      },
      atSource: async () =>
        new Map(
          [...store.objects].filter(([key]) => key.startsWith('out/')).map(([key, { bytes }]) => [key.slice(4), bytes]),
        ),
      async withdraw(name) {
        const object = store.objects.get(`out/${name}`);
        return store.objects.delete(`out/${name}`) ? object.bytes : null;
      },
      reads: () => store.reads,
      misstateSizes(change) {
        store.statedSize = change;
      },
      misstateDates: () =>
        changeFacts(({ LastModified }) => ({
          LastModified: new Date(Date.parse(LastModified) - 3 * 3_600_000).toISOString(),
        })),
      // An ETag would stand in for both.
      omitFacts: (facts) =>
        changeFacts(() => ({
          ETag: undefined,
          ...Object.fromEntries(facts.map((fact) => [fact === 'size' ? 'Size' : 'LastModified', undefined])),
        })),
      removeOnOpen() {
        store.isMailbox = true;
      },
      refuse: (requests) => void store.denied.push(...requests),
      cutListings: (pageSize) => void Object.assign(store.listing, { pageSize, paging: 'none' }),
      async stop() {
        await Promise.all([link.stop(), store.stop()]);
      },
    };
  },
});
