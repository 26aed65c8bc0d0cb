import { expect, it } from 'vitest';
import { layerViolations } from './layers.js';

it('refuses a relative path from lib/backoff to the engine', () => {
  expect(layerViolations('lib/backoff/judge.ts', "import { plan } from '../engine/plan';")).toEqual([
    "lib/backoff/judge.ts imports '../engine/plan', but lib/backoff may not import lib/engine.",
  ]);
});

it.each([
  ['lib/backoff/judge.ts', "import type { Plan } from '@/lib/engine/plan';"],
  ['lib/backoff/judge.ts', "export * from '@/lib/model/../engine/plan';"],
  ['lib/backoff/judge.ts', "export { plan } from './../engine';"],
  ['lib/backoff/judge.ts', "/** 退避 */ const { plan } = await import('../engine/plan');"],
  ['lib/alerts/post.ts', "import '../transports/shared/names';"],
  ['lib/engine/engine.ts', "import '@/lib/transports/shared/names';"],
  ['lib/transports/ftp/source.ts', "import '../../../db/facts';"],
  ['components/ports/list.tsx', "import '../../lib/net/sockets';"],
  ['db/facts.ts', "import '@/lib/intake/accept';"],
  ['lib/cli/main.ts', "import '@/e2e/support/until';"],
  ['lib/unlisted/file.ts', ''],
])('refuses in %s: %s', (path, source) => {
  expect(layerViolations(path, source)).toHaveLength(1);
});

it.each([
  ['components/ports/list.tsx', "import '@/lib/backoff/standing'; const list = <ul />;"],
  ['lib/transports/ftp/source.ts', "import '../shared/names'; import '@/lib/net/sockets'; import 'node:fs';"],
  ['lib/engine/engine.ts', "import '@/lib/transports'; import '../intake/accept';"],
  ['lib/backoff/judge.ts', "// import '../engine/plan';"],
])('allows in %s: %s', (path, source) => {
  expect(layerViolations(path, source)).toEqual([]);
});
