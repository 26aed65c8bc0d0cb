import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { type BenchOptions, elapsedMs, type Figure, median, percentile, rounded, under, usageOf } from './figures';
import { startProduct } from './product';

/** A poll that finds nothing new among many files that were received and kept. */
export async function pollBench({ runs, scale, nodeFlags }: BenchOptions): Promise<Figure[]> {
  const count = Math.round(200_000 * scale);
  const folder = mkdtempSync(join(tmpdir(), 'breakwater-bench-'));
  for (let index = 0; index < count; index++) writeFileSync(join(folder, `order-${index}.edi`), `order ${index}`);
  const product = await startProduct({ nodeFlags });
  const { api, server } = product;
  try {
    const id = await product.addPort({ type: 'folder', settings: { receivePath: folder } });
    const poll = () => api.post(`/ports/${id}/receive`, {});
    // A manual run waits for files that look settled, and leaves newer ones.
    await delay(5100);
    const { succeeded } = await poll();
    if (succeeded !== count) throw new Error(`${succeeded} files came in place of ${count}`);
    const firstPeakMb = usageOf(server.child.pid).peakMemoryMb;
    await server.stop();
    await server.start();
    await (await fetch(`${server.url}/login`)).arrayBuffer();

    const [ours, finds, requests] = [[], [], []];
    for (let run = 0; run < runs; run++) {
      ours.push(await elapsedMs(poll));
      finds.push(await elapsedMs(async () => execFileSync('find', [folder, '-fprintf', '/dev/null', '%p %s %T@'])));
    }
    let isPolling = true;
    poll().finally(() => {
      isPolling = false;
    });
    for (; isPolling; await delay(5)) requests.push(await elapsedMs(() => api.get(`/ports/${id}`)));

    const [oursMs, findMs] = [median(ours), median(finds)];
    return [
      {
        work: `A poll of ${count.toLocaleString('en')} kept files`,
        result: `${rounded(oursMs)} ms; find with sizes and dates: ${rounded(findMs)} ms; ${(oursMs / findMs).toFixed(2)} times as long`,
        target: 'under 3 times',
        isMet: oursMs < 3 * findMs,
      },
      under('Memory at its peak in those polls', usageOf(server.child.pid).peakMemoryMb, 300, 'MB'),
      { work: 'Memory at its peak when all of them were new', result: `${rounded(firstPeakMb)} MB` },
      under('A request during such a poll, p95', percentile(requests, 0.95), 100, 'ms'),
    ];
  } finally {
    await product.stop();
    rmSync(folder, { recursive: true });
  }
}
