type Closable = { close(): void };

/** Runs `work` on something that is closed if the work fails, or as soon as the signal aborts, which fails the work. */
export async function closingOnFailure<Resource extends Closable, Result>(
  resource: Resource,
  signal: AbortSignal,
  work: (resource: Resource) => Promise<Result>,
): Promise<Result> {
  const close = (): void => resource.close();
  signal.addEventListener('abort', close);
  try {
    if (signal.aborted) close();
    return await work(resource);
  } catch (error) {
    close();
    throw error;
  } finally {
    signal.removeEventListener('abort', close);
  }
}

/** The same, but it is closed after success too. */
export async function closingAfter<Resource extends Closable>(
  resource: Resource,
  signal: AbortSignal,
  work: (resource: Resource) => Promise<unknown>,
): Promise<void> {
  await closingOnFailure(resource, signal, work);
  resource.close();
}
