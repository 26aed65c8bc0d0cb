import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startSwift } from '../servers/swift';
import { startTcpProxy } from '../servers/tcp-proxy';
import { type BenchOptions, elapsedMs, inParallel } from './figures';
import { rclone, type Way } from './peers';
import { startProduct } from './product';
import { race } from './race';
import { type Load, largeFile, smallFiles } from './transfers';
import { bodyOf, checkArrivals, checkFolder, emptyFolder, hashOf, levelTheField, makeWorkload } from './workload';

async function overS3(load: Load, options: BenchOptions, roundTripMs = 0) {
  const root = mkdtempSync(join(tmpdir(), 'breakwater-bench-'));
  const workload = makeWorkload(join(root, 'source'), load.sizes);
  const [swift, product] = await Promise.all([startSwift(), startProduct({ nodeFlags: options.nodeFlags })]);
  const proxy = roundTripMs > 0 ? await startTcpProxy(swift.tcpPort, { delayMs: roundTripMs / 2 }) : null;
  const settings = { ...swift.settings, endpoint: `http://127.0.0.1:${(proxy ?? swift).tcpPort}` };
  const name = proxy ? `S3 at ${roundTripMs} ms` : 'S3';
  let buckets = 0;
  const bucket = () => `bucket-${buckets}`;
  const port = () => ({
    type: 's3',
    settings: { ...settings, bucket: bucket(), sendPath: '/', receivePath: '/', settleSeconds: 0 },
  });

  async function intoNewBucket(prepare) {
    buckets++;
    const copyMs = await prepare();
    await swift.createBucket(bucket());
    levelTheField(workload);
    const tookMs = await copyMs();
    const hashes = new Map();
    for (const key of await swift.keys(bucket())) hashes.set(key, await hashOf(await swift.stream(bucket(), key)));
    checkArrivals(workload, hashes);
    return tookMs;
  }

  async function intoFolder(variant) {
    const target = join(root, 'fetched');
    emptyFolder(target);
    levelTheField(workload);
    const tookMs = await elapsedMs(() => variant.copy(workload, target));
    await checkFolder(workload, target);
    return tookMs;
  }

  function rivals(way: Way) {
    const variants = (load.sizes.length > 1 ? [4, 16, 64] : [1]).map((transfers) =>
      rclone(settings, way, transfers, bucket),
    );
    const timeMs = (variant) =>
      way === 'up' ? intoNewBucket(() => () => elapsedMs(() => variant.copy(workload))) : intoFolder(variant);
    return [
      { targetRatio: 1, ways: variants.map((variant) => ({ label: variant.label, timeMs: () => timeMs(variant) })) },
    ];
  }

  const sendMs = () =>
    intoNewBucket(async () => {
      const id = await product.backlog(port(), workload);
      return () => product.drainMs(id);
    });

  try {
    const sending = await race(`${name}, send ${load.label}`, workload, sendMs, rivals('up'), options);
    buckets++;
    await swift.createBucket(bucket());
    const { files } = workload;
    await inParallel(files.length, 4, (index) => swift.put(bucket(), files[index].name, bodyOf(files[index])));
    return [
      ...sending,
      ...(await race(
        `${name}, receive ${load.label}`,
        workload,
        () => product.receiveMs(port(), workload),
        rivals('down'),
        options,
      )),
    ];
  } finally {
    await Promise.all([product.stop(), proxy?.stop(), swift.stop()]);
    rmSync(root, { recursive: true });
  }
}

export const s3Benches = {
  's3-small': (options) => overS3(smallFiles(500, options), options),
  's3-far': (options) => overS3(smallFiles(500, options), options, 20),
  's3-large': (options) => overS3(largeFile(options), options),
};
