import { AsyncLocalStorage } from 'node:async_hooks';

/** For what a page still does after its answer has gone. */
const lingerMs = 1000;

/**
 * Before Node 24, an AsyncLocalStorage that has once been used slows every promise in the process, and so every file.
 * Next and React never switch theirs off. This does, whenever no page is being drawn; their next use switches them on.
 */
export function asyncContextOnDemand(): (draw: () => Promise<void>) => Promise<void> {
  const used = new Set<AsyncLocalStorage<unknown>>();
  const { run } = AsyncLocalStorage.prototype;
  AsyncLocalStorage.prototype.run = function (this: AsyncLocalStorage<unknown>, ...args: Parameters<typeof run>) {
    used.add(this);
    return run.apply(this, args);
  } as typeof run;

  let drawing = 0;
  const switchOff = setTimeout(() => {
    if (drawing > 0) return;
    for (const storage of used) storage.disable();
    used.clear();
  }, lingerMs).unref();

  return async (draw) => {
    drawing++;
    try {
      await draw();
    } finally {
      drawing--;
      switchOff.refresh();
    }
  };
}
