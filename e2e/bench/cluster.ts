import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { startHttpPartner } from '../servers/http-partner';
import { type Postgres, startPostgres } from '../servers/postgres';
import { until } from '../support/until';
import { type BenchOptions, elapsedMs, type Figure, inParallel, median, rounded } from './figures';
import { startProduct } from './product';

type Load = { ports: number; filesEach: number; answerMs: number };

const filesAtOnce = 16;

/** In the first the partners set the pace. In the second they could take more than one process can send. */
const loads: Load[] = [
  { ports: 12, filesEach: 160, answerMs: 500 },
  { ports: 48, filesEach: 320, answerMs: 100 },
];

/** Files a second, from the saves that switch sending on to the last delivery. */
async function drainRate(postgres: Postgres, instances: number, load: Load, fileBytes: number): Promise<number> {
  const partner = await startHttpPartner();
  partner.script = () => delay(load.answerMs);
  const location = {
    dataDir: await mkdtemp(join(tmpdir(), 'breakwater-')),
    databaseUrl: await postgres.createDatabase(),
  };
  const products = await Promise.all(
    Array.from({ length: instances }, (_, index) => startProduct({ ...location, flags: ['--instance', `n${index}`] })),
  );
  try {
    const [{ addPort, upload, api }] = products;
    const port = {
      type: 'http',
      settings: { url: partner.url },
      automation: { send: 'off', concurrency: filesAtOnce },
    };
    const ids = await Promise.all(Array.from({ length: load.ports }, () => addPort(port)));
    const total = load.ports * load.filesEach;
    const bodyOf = (name: string): Buffer => Buffer.alloc(fileBytes, name);
    await inParallel(total, 32, (n) => upload(ids[Math.floor(n / load.filesEach)], `${n}.bin`, bodyOf(`${n}.bin`)));

    const tookMs = await elapsedMs(async () => {
      await Promise.all(ids.map((id) => api.patch(`/ports/${id}`, { automation: { send: 'immediate' } })));
      await until('all is delivered', () => partner.delivered.length >= total, 600_000);
    });
    const whole = new Set(
      partner.requests.filter(({ name, body }) => body.equals(bodyOf(name))).map(({ name }) => name),
    );
    if (whole.size !== total || partner.requests.length !== total) throw new Error('A file came twice, or damaged');
    return total / (tookMs / 1000);
  } finally {
    await Promise.all([partner.stop(), ...products.map((product) => product.stop())]);
    await rm(location.dataDir, { recursive: true });
  }
}

/** One instance against three, on a fully durable PostgreSQL and HTTP partners that are slow to answer. */
export async function clusterBench({ runs, scale, fileBytes = 4096 }: BenchOptions): Promise<Figure[]> {
  const postgres = await startPostgres({ fsync: true });
  const figures: Figure[] = [];
  try {
    for (const { ports, answerMs, filesEach } of loads) {
      const load = { ports, answerMs, filesEach: Math.ceil(filesEach * scale) };
      const rates = { 1: [], 3: [] };
      for (let run = 0; run < runs; run++) {
        for (const instances of [1, 3]) rates[instances].push(await drainRate(postgres, instances, load, fileBytes));
      }
      const [one, three, most] = [median(rates[1]), median(rates[3]), (ports * filesAtOnce * 1000) / answerMs];
      figures.push({
        work: `PostgreSQL, ${ports} ports × ${load.filesEach} files, partners that answer in ${answerMs} ms`,
        result: `one instance ${rounded(one)} files/s, three ${rounded(three)} (${rounded(three / one)} ×); the partners allow ${rounded(most)}`,
      });
    }
    return figures;
  } finally {
    await postgres.dispose();
  }
}
