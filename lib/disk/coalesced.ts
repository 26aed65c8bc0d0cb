/** Lets many callers share one run of `work`. Each gets a run that began after it asked. */
export function coalesced<T>(work: () => Promise<T>): () => Promise<T> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | null = null;
  const begin = (): Promise<T> => {
    next = null;
    return work();
  };
  return () => {
    next ??= running.then(begin, begin);
    running = next;
    return next;
  };
}
