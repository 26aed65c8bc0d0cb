import type { Fault } from './standing';

export type CycleResult = 'success' | 'partial' | 'failed';

/** How a cycle counts. `only-suspects` leaves the port's count as it was, and is shown as partial. */
export type Verdict = { result: 'success' | 'partial' | 'only-suspects' } | { result: 'failed'; fault: Fault };

export function shownResult({ result }: Verdict): CycleResult {
  return result === 'only-suspects' ? 'partial' : result;
}
