import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { prepareBundle } from './bundle.js';
import { builtFromPath, sourceFingerprint } from './fingerprint.js';
import { step } from './project.js';

const fingerprint = sourceFingerprint();
await build(prepareBundle('dist', { isDevelopment: false })).catch(() => process.exit(1));
step(['node_modules/next/dist/bin/next', 'build'], { env: { NODE_ENV: 'production' } });
writeFileSync(builtFromPath, fingerprint);
