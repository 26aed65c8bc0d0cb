import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { pairForAs2 } from '../support/as2-pair';
import { type BenchOptions, elapsedMs, type Figure, median, rounded } from './figures';
import { interfaces } from './interfaces';
import { startProduct } from './product';
import { emptyFolder, makeWorkload } from './workload';

/** Each port has a deadline, and every second one forwards to the one before. Nothing is sent to their address. */
function sheetOf(ports: number): string {
  const rows = Array.from({ length: ports }, (_, index) => ({
    id: `shop-${index}`,
    type: 'http',
    partner: `商店 ${index % 37}`,
    url: `http://127.0.0.1:1/in/${index}`,
    receiveUrl: index % 2 ? `http://127.0.0.1:1/out/${index}` : '',
    forwardTo: index % 2 ? `shop-${index - 1}` : '',
    deadlines: JSON.stringify([
      { name: 'Orders', direction: 'send', cron: `${index % 60} 6 * * 1-5`, timeZone: 'Europe/Berlin' },
    ]),
  }));
  return stringify(rows, { header: true });
}

/** The milliseconds of each feature through one interface, on a new installation. */
async function timeFeatures(open, ports: number, files: number, { runs, nodeFlags }: BenchOptions) {
  const root = mkdtempSync(join(tmpdir(), 'breakwater-bench-'));
  const [product, partner] = await Promise.all([startProduct({ nodeFlags }), startProduct({ nodeFlags })]);
  const { api, server } = product;
  const [admin, scoped] = [await open(server), await open(server, { partners: ['商店 7'] })];
  const sizes = Array.from({ length: files }, (_, index) => 700 + ((index * 7919) % 50_000));
  const workload = makeWorkload(join(root, 'files'), sizes);

  async function readMs(read) {
    const times = [];
    for (let run = 0; run < runs; run++) times.push(await elapsedMs(read));
    return median(times);
  }
  const deliveryMs = (id, status = 'success') =>
    elapsedMs(async () => {
      await admin.upload(id, workload.files, status === 'received');
      await product.until(id, ({ files: counts }) => counts[status] === files);
    });

  try {
    const sheet = join(root, 'ports.csv');
    writeFileSync(sheet, sheetOf(ports));
    const times = { 'CSV import': await elapsedMs(() => admin.importSheet(sheet)) };
    await api.get(`/ports/shop-${ports - 1}`);
    times.Deadlines = await readMs(admin.deadlines);
    times['Partner report'] = await readMs(admin.report);
    times['The same with a scope'] = await readMs(scoped.report);
    times['Flow map'] = await readMs(admin.flow);

    const sendPath = join(root, 'sent');
    emptyFolder(sendPath);
    const { id: key } = await api.post('/keys/generate', { kind: 'pgp', name: 'Bank', bits: 2048 });
    const pgp = { encryptTo: [key], signWith: key };
    await api.post('/ports', { id: 'bank', type: 'folder', settings: { sendPath }, pgp });
    await api.post('/ports', { id: 'inbox', type: 'inbox', settings: {} });
    await (await pairForAs2([server, partner.server]))('retailer');
    times.Inbox = await deliveryMs('inbox', 'received');
    times.PGP = await deliveryMs('bank');
    times.AS2 = await deliveryMs('retailer');
    return times;
  } finally {
    await Promise.all([admin.close?.(), scoped.close?.()]);
    await Promise.all([product.stop(), partner.stop()]);
    rmSync(root, { recursive: true });
  }
}

/** Each feature through each interface, small and at ten times the size. */
export async function featuresBench(options: BenchOptions): Promise<Figure[]> {
  const [ports, files] = [300 * options.scale, 25 * options.scale];
  const results = new Map<string, string[]>();
  for (const [name, open] of Object.entries(interfaces)) {
    const small = await timeFeatures(open, ports, files, options);
    const large = await timeFeatures(open, 10 * ports, 10 * files, options);
    for (const feature in small) {
      const result = `${name} ${rounded(small[feature])} and ${rounded(large[feature])} ms`;
      results.set(feature, [...(results.get(feature) ?? []), result]);
    }
  }
  return [...results].map(([feature, parts]) => ({
    work: `${feature}, with ${ports} ports and ${files} files, and ten times as many`,
    result: parts.join('; '),
  }));
}
