/** Runs `work` on something that is closed afterwards, or as soon as the signal aborts, which fails the work. */
export async function closingAfter<Resource extends { close(): void }>(
  resource: Resource,
  signal: AbortSignal,
  work: (resource: Resource) => Promise<unknown>,
): Promise<void> {
  const close = (): void => resource.close();
  signal.addEventListener('abort', close);
  try {
    if (signal.aborted) close();
    await work(resource);
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
}
