import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readPackage, root } from './project.js';

// Each is hundreds of small modules, which load far sooner as one file. All other packages stay outside the bundle.
const bundledPackages = ['zod', 'drizzle-orm', 'hono', 'use-intl'];

// The bin is CommonJS, because the loader of ES modules starts Node's thread pool, whose size is then fixed.
const launcher = (isDevelopment) => `#!/usr/bin/env node
// With Node's four threads, one hung mount could stall every port.
process.env.UV_THREADPOOL_SIZE ??= '64';
process.env.NODE_ENV = '${isDevelopment ? 'development' : 'production'}';
import('./main.mjs');
`;

/** Empties the folder, writes the bin into it, and answers with esbuild's options for the rest. */
export function prepareBundle(folder, { isDevelopment }) {
  const outdir = join(root, folder);
  rmSync(outdir, { recursive: true, force: true });
  mkdirSync(outdir);
  writeFileSync(join(outdir, 'package.json'), '{ "type": "commonjs" }\n');
  writeFileSync(join(outdir, 'breakwater.js'), launcher(isDevelopment), { mode: 0o755 });
  return {
    absWorkingDir: root,
    entryPoints: {
      main: 'lib/cli/main.ts',
      'page-thread': 'lib/api/page-thread/main.ts',
      'pgp-worker': 'lib/intake/pgp/worker/main.ts',
    },
    outdir,
    outExtension: { '.js': '.mjs' },
    // Chunks stay flat, since the code finds the package's root one folder above itself.
    splitting: true,
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    external: Object.keys(readPackage().dependencies).filter((name) => !bundledPackages.includes(name)),
    define: { IS_DEVELOPMENT: String(isDevelopment) },
    sourcemap: isDevelopment,
    logLevel: 'warning',
  };
}
