import dns from 'node:dns';
import { afterAll, beforeAll, vi } from 'vitest';
import { cephDomain, startCeph } from '../servers/ceph';
import { describeStore } from './s3-suite';

let ceph: Awaited<ReturnType<typeof startCeph>>;
beforeAll(async () => {
  ceph = await startCeph();
  // Stands in for the wildcard DNS record that a bucket in the host name needs.
  const { lookup } = dns;
  vi.spyOn(dns, 'lookup').mockImplementation((host, ...rest) =>
    lookup(host.endsWith(cephDomain) ? '127.0.0.1' : host, ...rest),
  );
});
afterAll(() => ceph?.stop());

describeStore('Ceph, with the bucket in the path', () => ceph, { addressing: 'path' });
describeStore('Ceph, with the bucket in the host name', () => ceph, { host: cephDomain, addressing: 'host' });
