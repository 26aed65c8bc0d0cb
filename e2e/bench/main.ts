import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { as2Benches } from './as2';
import { clusterBench } from './cluster';
import { featuresBench } from './features';
import { type BenchOptions, type Figure, watchWithheld } from './figures';
import { httpBenches } from './http';
import { liveBench } from './live';
import { memoryBench } from './memory';
import { pgpBenches } from './pgp';
import { pollBench } from './poll';
import { s3Benches } from './s3';
import { scaleBenches } from './scale';
import { transferBenches } from './transfers';
import { unanalysedBench } from './unanalysed';

const benches: Record<string, (options: BenchOptions) => Promise<Figure[]>> = {
  ...transferBenches,
  ...s3Benches,
  ...httpBenches,
  ...as2Benches,
  ...pgpBenches,
  features: featuresBench,
  poll: pollBench,
  live: liveBench,
  ...scaleBenches,
  memory: memoryBench,
  cluster: clusterBench,
  unanalysed: unanalysedBench,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '3' },
    scale: { type: 'string', default: '1' },
    'file-bytes': { type: 'string', default: '4096' },
    alone: { type: 'boolean', default: false },
    'node-flag': { type: 'string', multiple: true, default: [] },
  },
});

const unknown = positionals.find((name) => !(name in benches));
if (unknown) {
  console.error(`There is no benchmark called ${unknown}. Choose from: ${Object.keys(benches).join(', ')}`);
  process.exit(2);
}

const options = {
  runs: Number(values.runs),
  scale: Number(values.scale),
  fileBytes: Number(values['file-bytes']),
  isAlone: values.alone,
  nodeFlags: values['node-flag'],
};
console.log(
  `${cpus().length} cores (${process.arch}), ${Math.round(totalmem() / 1024 ** 3)} GiB, Node ${process.version}, medians of ${options.runs}\n`,
);
console.log('| Work | Result | Target | Met | Cores withheld |\n|---|---|---|---|---|');
for (const name of positionals.length > 0 ? positionals : Object.keys(benches)) {
  const withheld = watchWithheld();
  const figures = await benches[name](options);
  const percent = Math.round(100 * withheld());
  for (const { work, result, target = '', isMet } of figures) {
    const met = { true: 'yes', false: 'no', undefined: '' }[isMet];
    console.log(`| ${work} | ${result} | ${target} | ${met} | ${percent}% |`);
  }
}
