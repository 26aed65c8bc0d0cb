import { setTimeout as delay } from 'node:timers/promises';

/** For scripts, which have no test runner to poll for them. */
export async function until(what: string, isSo: () => boolean | Promise<boolean>, patienceMs = 120_000): Promise<void> {
  for (const giveUpAt = performance.now() + patienceMs; !(await isSo()); await delay(20)) {
    if (performance.now() > giveUpAt) throw new Error(`Waited in vain until ${what}`);
  }
}
