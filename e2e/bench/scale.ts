import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { openStore } from '@/db/store/store';
import { type BenchOptions, elapsedMs, type Figure, median, percentile, rounded, under, usageOf } from './figures';
import { startProduct } from './product';
import { consoleRequests } from './requests';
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

async function idleFigures({ server }): Promise<Figure[]> {
  await delay(20_000);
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

async function atScale(options: BenchOptions): Promise<Figure[]> {
  const small = await withSeeded({ files: 10_000, ports: 100 }, options, async ({ server }) =>
    (await consoleRequests(server)).timeEach(20),
  );
  return withSeeded({ files: 1_000_000, ports: 10_000 }, options, async (product) => {
    const figures = [await startFigure(product, options), ...(await idleFigures(product))];
    const timed = await (await consoleRequests(product.server)).timeEach(20);
    const rows = timed.map((row, index) => ({
      ...row,
      small: small[index],
      ratio: row.medianMs / small[index].medianMs,
    }));
    const worst = slowest(rows, ({ p95Ms }) => p95Ms);
    const grown = rows.filter(({ ratio }) => ratio > 2);
    const growth = grown.map(
      ({ path, small, medianMs, bytes }) =>
        `\`${path}\` ${rounded(small.medianMs)} to ${rounded(medianMs)} ms, for ${small.bytes} and ${bytes} bytes`,
    );
    return [
      ...figures,
      under(`Slowest p95 of ${rows.length} pages and lists at that size (\`${worst.path}\`)`, worst.p95Ms, 100, 'ms'),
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
  });
}

function whileDraining(options: BenchOptions): Promise<Figure[]> {
  return withSeeded({ files: 1_000_000, ports: 10_000, allWaiting: true }, options, async ({ server, api, until }) => {
    const { paths, timeMs, timeEach } = await consoleRequests(server);
    await timeEach(0);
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
    for (; isDraining; await delay(200)) times.push(await timeMs(paths[times.length % paths.length]));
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
