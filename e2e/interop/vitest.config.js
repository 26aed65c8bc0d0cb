import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

const root = resolve(import.meta.dirname, '../..');

// These need real servers, which .ci/install-servers installs.
export default defineConfig({
  root,
  resolve: { alias: { '@': root } },
  test: {
    include: ['e2e/interop/*.interop.ts'],
    // Ceph is large, so it runs only when it is named.
    exclude: process.argv.some((argument) => argument.includes('ceph')) ? [] : ['**/ceph.interop.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
