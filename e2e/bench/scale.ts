import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { dayMs } from '@/db/retention/expiries';
import { openStore } from '@/db/store/store';
import { defaultSettings } from '@/lib/model/settings';
import { type BenchOptions, elapsedMs, type Figure, median, percentile, rounded, under, usageOf } from './figures';
import { startProduct } from './product';
import { consolePaths, requestTimer, timeEachPath } from './requests';
import { seed, seededPortId } from './seed';
import { startSink } from './sink';

/** The product on a seeded data directory, for the length of `work`. */
async function withSeeded<Result>(size, { nodeFlags }: BenchOptions, work: (product, sink) => Promise<Result>) {
  const dataDir = mkdtempSync(join(tmpdir(), 'breakwater-bench-'));
  const sink = await startSink();
  const store = await openStore({ dataDir, instance: 'main' });
  await seed(store, { ...size, partnerUrl: `${sink.url}/same` });
  await store.close();
  const product = await startProduct({ dataDir, nodeFlags });
  try {
    return await work(product, sink);
  } finally {
    sink.stop();
    await product.stop();
    rmSync(dataDir, { recursive: true });
  }
}

/** The seed keeps the contents of every file, so its first clean-up has most of them to remove. */
async function untilOldContentsExpire({ api }) {
  const until = new Date(Date.now() - (defaultSettings.retention.contentDays + 1) * dayMs).toISOString();
  while ((await api.get(`/files?status=success&limit=1&until=${until}`)).items[0].hasContent) await delay(500);
}

async function idleFigures(product): Promise<Figure[]> {
  const { server } = product;
  await untilOldContentsExpire(product);
  await delay(5000);
  const before = usageOf(server.child.pid);
  // V8 can take 100 s to give back what the start needed.
  const idleMs = await elapsedMs(() => delay(100_000));
  const after = usageOf(server.child.pid);
  return [
    under('Idle with 10,000 ports, half in backoff', (100 * (after.cpuMs - before.cpuMs)) / idleMs, 1, '% of a core'),
    { work: 'Memory with 10,000 ports, just after the start', result: `${rounded(before.memoryMb)} MB` },
    under('Memory with 10,000 ports, after two idle minutes', after.memoryMb, 200, 'MB'),
  ];
}

async function startFigure({ server }, { runs }: BenchOptions) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    await server.stop();
    times.push(await elapsedMs(() => server.start().then(async () => (await fetch(`${server.url}/login`)).text())));
  }
  return under('From start to the first page, with 1,000,000 files', median(times) / 1000, 2, 's');
}

const slowest = (rows, measure) => rows.toSorted((a, b) => measure(b) - measure(a))[0];

async function requestFigures(largeServer, smallServer): Promise<Figure[]> {
  const timed = await timeEachPath([await requestTimer(largeServer), await requestTimer(smallServer)], 40);
  const rows = timed.map(({ path, byServer: [large, small] }) => ({
    path,
    large,
    small,
    ratio: large.medianMs / small.medianMs,
  }));
  const worst = slowest(rows, ({ large }) => large.p95Ms);
  const grown = rows.filter(({ ratio }) => ratio > 2);
  const growth = grown.map(
    ({ path, small, large }) =>
      `\`${path}\` ${rounded(small.medianMs)} to ${rounded(large.medianMs)} ms, for ${small.bytes} and ${large.bytes} bytes`,
  );
  return [
    under(
      `Slowest p95 of ${rows.length} pages and lists at that size (\`${worst.path}\`)`,
      worst.large.p95Ms,
      100,
      'ms',
    ),
    {
      work: 'The same, against 10,000 files and 100 ports',
      result: [
        `median ${median(rows.map(({ ratio }) => ratio)).toFixed(2)} ×, and ${grown.length} over 2 ×`,
        ...growth,
      ].join('; '),
      target: 'each within 2 ×',
      isMet: grown.length === 0,
    },
  ];
}

function atScale(options: BenchOptions): Promise<Figure[]> {
  return withSeeded({ files: 1_000_000, ports: 10_000 }, options, async (large) => [
    await startFigure(large, options),
    ...(await idleFigures(large)),
    ...(await withSeeded({ files: 10_000, ports: 100 }, options, async (small) => {
      await untilOldContentsExpire(small);
      return requestFigures(large.server, small.server);
    })),
  ]);
}

function whileDraining(options: BenchOptions): Promise<Figure[]> {
  return withSeeded({ files: 1_000_000, ports: 10_000, allWaiting: true }, options, async ({ server, api, until }) => {
    const time = await requestTimer(server);
    await timeEachPath([time], 0);
    const id = seededPortId(0);
    const { files } = await until(id, () => true);
    let isDraining = true;
    const drained = elapsedMs(async () => {
      await api.patch(`/ports/${id}`, {});
      await until(id, (status) => status.files.unsent === 0);
      isDraining = false;
    });
    const times = [];
    // An operator's pace: five requests a second.
    for (; isDraining; await delay(200)) times.push((await time(consolePaths[times.length % consolePaths.length])).ms);
    const speed = `${rounded(files.unsent / ((await drained) / 1000))} files/s`;
    return [
      under(
        `The same pages while ${rounded(files.unsent)} waiting files drain at ${speed}, p95`,
        percentile(times, 0.95),
        250,
        'ms',
      ),
      under('Memory at its peak meanwhile', usageOf(server.child.pid).peakMemoryMb, 400, 'MB'),
    ];
  });
}

export const scaleBenches = { scale: atScale, draining: whileDraining };
