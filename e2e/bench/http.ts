import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Pool } from 'undici';
import { freePort } from '../servers/free-port';
import { runServer } from '../servers/run-server';
import { startTcpProxy } from '../servers/tcp-proxy';
import { type BenchOptions, elapsedMs, type Figure, inParallel, median, percentile, rounded, under } from './figures';
import { startProduct } from './product';
import { race } from './race';
import { startSink } from './sink';
import { smallFiles } from './transfers';
import { bodyOf, checkArrivals, hashOf, levelTheField, makeWorkload } from './workload';

const uploadsAtOnce = 64;
const deliveriesAtOnce = 16;

/** The product, a sink and a workload in memory, for the length of `work`. */
async function withRelay<Result>(
  count: number,
  options: BenchOptions,
  work: (relay) => Promise<Result>,
  serverOptions = {},
) {
  const root = mkdtempSync(join(tmpdir(), 'breakwater-bench-'));
  const load = smallFiles(count, options);
  const workload = makeWorkload(join(root, 'source'), load.sizes);
  const bodies = workload.files.map(bodyOf);
  const [sink, product] = await Promise.all([
    startSink(),
    startProduct({ nodeFlags: options.nodeFlags, ...serverOptions }),
  ]);
  const port = { type: 'http', settings: { url: `${sink.url}/{name}` } };

  /** From the first upload to the last arrival. */
  async function relayMs(upload) {
    levelTheField(workload);
    const arrived = sink.expect(bodies.length);
    const start = performance.now();
    await inParallel(bodies.length, uploadsAtOnce, (index) => upload(workload.files[index].name, bodies[index]));
    const tookMs = (await arrived) - start;
    const hashes = new Map();
    for (const [name, chunks] of sink.bodies) hashes.set(name, await hashOf(chunks));
    checkArrivals(workload, hashes);
    return tookMs;
  }

  async function productMs() {
    const id = await product.addPort(port);
    return relayMs((name, body) => product.upload(id, name, body));
  }

  try {
    return await work({ root, load, workload, sink, product, port, relayMs, productMs });
  } finally {
    sink.stop();
    await product.stop();
    rmSync(root, { recursive: true });
  }
}

function againstBullMq(options: BenchOptions) {
  return withRelay(5000, options, async ({ root, load, workload, sink, relayMs, productMs }) => {
    const [redisPort, relayPort] = [await freePort(), await freePort()];
    const redisFlags = {
      bind: '127.0.0.1',
      port: redisPort,
      dir: root,
      appendonly: 'yes',
      appendfsync: 'always',
      save: '',
    };
    const stopRedis = await runServer(
      'redis-server',
      Object.entries(redisFlags).flatMap(([flag, value]) => [`--${flag}`, `${value}`]),
      redisPort,
    );
    const relay = fileURLToPath(new URL('bullmq-relay.ts', import.meta.url));
    const stopRelay = await runServer(
      process.execPath,
      ['--import', 'tsx', relay, ...[relayPort, redisPort, sink.url, deliveriesAtOnce].map(String)],
      relayPort,
    );
    const pool = new Pool(`http://127.0.0.1:${relayPort}`, { connections: uploadsAtOnce });
    const upload = async (name, body) => (await pool.request({ method: 'POST', path: `/${name}`, body })).body.dump();
    const rivals = [{ targetRatio: 2, ways: [{ label: 'BullMQ', timeMs: () => relayMs(upload) }] }];
    try {
      return await race(`HTTP in and out, ${load.label}`, workload, productMs, rivals, options);
    } finally {
      await pool.destroy();
      await stopRelay().then(stopRedis);
    }
  });
}

/** A backlog for a partner 20 ms away, against curl with as many connections. */
function againstCurl(options: BenchOptions) {
  return withRelay(2000, options, async ({ load, workload, sink, product }) => {
    const proxy = await startTcpProxy(Number(new URL(sink.url).port), { delayMs: 10 });
    const origin = `http://127.0.0.1:${proxy.tcpPort}`;
    async function checked(timeMs) {
      sink.expect(0);
      const tookMs = await timeMs();
      checkArrivals(
        workload,
        new Map([...sink.bodies].map(([name, chunks]) => [name, hash('sha256', Buffer.concat(chunks))])),
      );
      return tookMs;
    }
    async function productMs() {
      await proxy.stop();
      const id = await product.backlog({ type: 'http', settings: { url: `${origin}/{name}` } }, workload);
      await proxy.start();
      return checked(() => product.drainMs(id));
    }
    const files = `${workload.folder}/order-[000000-${String(workload.files.length - 1).padStart(6, '0')}].edi`;
    const flags = [
      '-sf',
      '--noproxy',
      '*',
      '-Z',
      '--parallel-immediate',
      '--parallel-max',
      `${deliveriesAtOnce}`,
      '-H',
      'Expect:',
    ];
    const curlMs = () =>
      checked(() => elapsedMs(() => promisify(execFile)('curl', [...flags, '-T', files, `${origin}/`])));
    const rivals = [{ targetRatio: 0.9, ways: [{ label: 'curl -Z', timeMs: curlMs }] }];
    return race(`HTTP at 20 ms, send ${load.label}`, workload, productMs, rivals, options).finally(() => proxy.stop());
  });
}

function besideHungPorts(options: BenchOptions) {
  return withRelay(5000, options, async ({ sink, product, productMs }): Promise<Figure[]> => {
    const [alone, beside] = [[], []];
    await productMs();
    for (let run = 0; run < options.runs; run++) {
      alone.push(await productMs());
      const hung = [];
      await inParallel(500, 16, async () => {
        const id = await product.addPort({ type: 'http', settings: { url: `${sink.url}/hang` } });
        hung.push(id);
        await product.upload(id, 'stuck.edi', 'stuck');
        await product.until(id, ({ state }) => state === 'running');
      });
      await delay(1000);
      beside.push(await productMs());
      await inParallel(hung.length, 16, (index) => product.removePort(hung[index]));
    }
    const percent = (100 * median(alone)) / median(beside);
    return [
      {
        work: 'A healthy port beside 500 that hang',
        result: `${rounded(percent)}% of its speed alone`,
        target: '90%',
        isMet: percent >= 90,
      },
    ];
  });
}

function fromAcknowledgement(options: BenchOptions) {
  return withRelay(1, options, async ({ sink, product, port }) => {
    const id = await product.addPort(port);
    const delays = [];
    for (let index = 0; index < 200; index++) {
      const arrived = sink.expect(1);
      await product.upload(id, `${index}.edi`, Buffer.alloc(4096));
      const acknowledgedAt = performance.now();
      delays.push((await arrived) - acknowledgedAt);
      await delay(50);
    }
    return [under('From acknowledgement to arrival on an idle HTTP port, p95', percentile(delays, 0.95), 20, 'ms')];
  });
}

export const httpBenches = {
  http: againstBullMq,
  'http-far': againstCurl,
  'hung-ports': besideHungPorts,
  latency: fromAcknowledgement,
};
