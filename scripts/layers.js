import { posix } from 'node:path';
import { parseSync } from 'oxc-parser';

const browserSafe = ['lib/backoff', 'lib/i18n', 'lib/model'];
const storage = ['db', 'lib/disk', ...browserSafe];
const services = ['lib/alerts', 'lib/as2', 'lib/auth', 'lib/intake', 'lib/transports', ...storage];

/** The folders and single modules that each folder may import, besides itself. A file belongs to the longest folder that holds it. */
const layers = {
  'lib/cli': ['lib/api', 'lib/operations', 'lib/engine', ...services],
  'lib/api': ['lib/operations', 'lib/engine', 'lib/net', ...services],
  'lib/operations': ['lib/engine', 'lib/keys', 'lib/net/certificates', ...services],
  'lib/engine': services,
  'lib/intake': ['lib/as2', ...storage],
  'lib/keys': ['lib/transports', 'lib/model'],
  'lib/alerts': ['lib/net', ...storage],
  'lib/auth': storage,
  'lib/transports': ['lib/transports/shared', 'lib/as2', 'lib/net', 'lib/disk', 'lib/model'],
  'lib/transports/shared': ['lib/transports', 'lib/net', 'lib/disk', 'lib/model'],
  'lib/as2': ['lib/model'],
  'lib/net': ['lib/model'],
  db: ['lib/disk', ...browserSafe],
  'lib/disk': ['lib/model'],
  'lib/backoff': ['lib/i18n', 'lib/model'],
  'lib/i18n': ['lib/model'],
  'lib/model': [],
  app: ['components', ...browserSafe],
  components: ['app', ...browserSafe],
};

const longestFirst = Object.keys(layers).sort((a, b) => b.length - a.length);
const layerOf = (path) => longestFirst.find((folder) => `${path}/`.startsWith(`${folder}/`));

/** Of imports, re-exports and `import()`, with those of types. */
function specifiersIn(path, source) {
  const { staticImports, staticExports, dynamicImports } = parseSync(path, source).module;
  const requests = [...staticImports, ...staticExports.flatMap(({ entries }) => entries)];
  return new Set([
    ...requests.flatMap(({ moduleRequest }) => moduleRequest?.value ?? []),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => source.slice(start + 1, end - 1)),
  ]);
}

/** From the project's root. Null for a package. */
function targetOf(path, specifier) {
  if (specifier.startsWith('@/')) return posix.normalize(specifier.slice(2));
  return specifier.startsWith('.') ? posix.join(posix.dirname(path), specifier) : null;
}

/** A line for each import that the table forbids. `path` is from the project's root, with forward slashes. */
export function layerViolations(path, source) {
  const layer = layerOf(path);
  if (!layer) return [`${path} is in no layer.`];
  const allowed = [layer, 'package.json', ...layers[layer]];
  return [...specifiersIn(path, source)].flatMap((specifier) => {
    const target = targetOf(path, specifier);
    if (target === null || allowed.includes(target) || allowed.includes(layerOf(target))) return [];
    return `${path} imports '${specifier}', but ${layer} may not import ${layerOf(target) ?? target}.`;
  });
}
