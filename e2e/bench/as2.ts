import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pairForAs2 } from '../support/as2-pair';
import { type BenchOptions, elapsedMs, type Figure, inParallel, median, rounded, under, usageOf } from './figures';
import { startProduct } from './product';
import { bodyOf, checkArrivals, makeWorkload, type Workload } from './workload';

/** Two Breakwaters with the default settings: RSA 2048, SHA-256, AES-256 and a signed synchronous receipt. */
async function withPair(sizes: number[], nodeFlags: string[], measure): Promise<Figure[]> {
  const folder = await mkdtemp(join(tmpdir(), 'breakwater-as2-'));
  const products = await Promise.all([startProduct({ nodeFlags }), startProduct({ nodeFlags })]);
  const [sender, receiver] = products;
  const usages = () => products.map(({ server }) => usageOf(server.child.pid));

  /** From the save that switches sending on to the last receipt. */
  async function exchange(id: string, workload: Workload) {
    const { files } = workload;
    await addPort(id, { automation: { send: 'off' } });
    await inParallel(files.length, 32, (index) => sender.upload(id, files[index].name, bodyOf(files[index])));
    const before = usages();
    const tookMs = await elapsedMs(async () => {
      await sender.api.patch(`/ports/${id}`, { automation: { send: 'immediate' } });
      const { send } = await sender.until(
        id,
        ({ files: counts, send }) => counts.success === files.length || send.lastCause,
      );
      if (send.lastCause) throw new Error(`A message failed: ${JSON.stringify(send.lastCause)}`);
    });
    const cpuMs = usages().map((usage, side) => usage.cpuMs - before[side].cpuMs);
    checkArrivals(workload, await receiver.receivedHashes(id));
    return { tookMs, cpuMs };
  }

  const addPort = await pairForAs2([sender.server, receiver.server]);
  try {
    const workload = makeWorkload(folder, sizes);
    return await measure((id: string) => exchange(id, workload), usages);
  } finally {
    await Promise.all(products.map((product) => product.stop()));
    await rm(folder, { recursive: true });
  }
}

function smallMessages({ runs, scale, fileBytes = 4096, nodeFlags }: BenchOptions): Promise<Figure[]> {
  const count = Math.ceil(5000 * scale);
  return withPair(Array(count).fill(fileBytes), nodeFlags, async (exchange) => {
    const results = [];
    for (let run = 0; run < runs; run++) results.push(await exchange(`run-${run}`));
    const rate = median(results.map(({ tookMs }) => count / (tookMs / 1000)));
    const [sending, receiving] = [0, 1].map((side) => rounded(median(results.map(({ cpuMs }) => cpuMs[side] / count))));
    const work = `AS2, ${count} signed and encrypted messages of ${fileBytes} bytes with signed receipts`;
    const result = `${rounded(rate)} messages/s; ${sending} ms of processor time to send one, ${receiving} to receive it`;
    return [{ work, result, target: '300 messages/s', isMet: rate >= 300 }];
  });
}

function largeMessage({ scale, nodeFlags }: BenchOptions): Promise<Figure[]> {
  return withPair([2 * scale * 1024 ** 3], nodeFlags, async (exchange, usages) => {
    const { tookMs } = await exchange('large');
    const work = `AS2, one message of ${2 * scale} GiB`;
    const peaks = usages().map(({ peakMemoryMb }, side) =>
      under(`${work}: the ${['sender', 'receiver'][side]}’s memory at its peak`, peakMemoryMb, 300, 'MB'),
    );
    return [{ work: `${work}, until its receipt`, result: `${rounded(tookMs / 1000)} s` }, ...peaks];
  });
}

export const as2Benches = { 'as2-small': smallMessages, 'as2-large': largeMessage };
