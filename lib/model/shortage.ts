const shortageCodes = new Set(['EMFILE', 'ENFILE', 'ENOMEM', 'ENOBUFS']);

/** We have run out of descriptors or memory. It passes, and is nobody else's fault. */
export function isShortage(error: unknown): boolean {
  const { code, cause } = (error ?? {}) as { code?: string; cause?: { code?: string } };
  return shortageCodes.has(code ?? '') || cause?.code === 'shortage';
}
