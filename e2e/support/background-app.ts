import { onTestFinished } from 'vitest';
import { startEngine } from '@/lib/engine/engine';
import { startBackground } from '@/lib/operations/background';
import { fakeClock } from './fake-clock';
import { testApp } from './test-app';
import { freshLocation } from './test-store';

/** An instance as `serve` starts it, on a fake clock. Give another's `place` to join its cluster. */
export async function backgroundApp({ hasEngine = true, place = undefined, ...storeOptions } = {}) {
  place ??= { ...(await freshLocation()), clock: fakeClock() };
  const app = await testApp({ ...place, ...storeOptions });
  const options = { store: app.store, onFault: (error) => app.faults.push(error) };
  const background = await startBackground(options);
  const engine = hasEngine ? await startEngine({ ...options, version: '0.0.0-test' }) : undefined;
  let stopping: Promise<void> | undefined;

  function stop() {
    stopping ??= Promise.all([engine?.stop(0), background.stop()]).then(app.store.close);
    return stopping;
  }
  onTestFinished(stop);

  /** Each can wake the other, so both rest only when a round brings no commit. */
  async function idle() {
    let isQuiet = false;
    const unsubscribe = app.store.subscribe(() => {
      isQuiet = false;
    });
    while (!isQuiet) {
      isQuiet = true;
      await engine?.idle();
      await background.idle();
    }
    unsubscribe();
  }

  return {
    ...app,
    place,
    clock: place.clock,
    idle,
    stop,
    pass: (ms) => place.clock.advance(ms, idle),
    async restart(whileDown = async () => {}) {
      await stop();
      await whileDown();
      return backgroundApp({ hasEngine, place, ...storeOptions });
    },
  };
}
