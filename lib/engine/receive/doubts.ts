/** A download that was dropped because the source reported another size or version. Null if the file could not be opened. */
export type Doubt = { sha256: string | null; at: number };

/**
 * Remembers the files whose last download was dropped, so that none is dropped in silence twice. A second download
 * either brings the same bytes, which shows that the source reported wrongly, or is a failure.
 */
export class Doubts {
  readonly #byPort = new Map<string, Map<string, Doubt>>();

  of(portId: string): ReadonlyMap<string, Doubt> | undefined {
    return this.#byPort.get(portId);
  }

  add(portId: string, key: string, doubt: Doubt): void {
    this.#byPort.set(portId, (this.#byPort.get(portId) ?? new Map()).set(key, doubt));
  }

  keepOnly(portId: string, isKept: (key: string) => boolean): void {
    for (const key of this.#byPort.get(portId)?.keys() ?? []) if (!isKept(key)) this.remove(portId, key);
  }

  remove(portId: string, key: string): void {
    const doubts = this.#byPort.get(portId);
    if (doubts?.delete(key) && doubts.size === 0) this.#byPort.delete(portId);
  }
}
