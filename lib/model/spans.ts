/** A stretch of time, without its end. */
export type Span = { from: number; until: number };

export function overlapOf(one: Span, other: Span): Span {
  const from = Math.max(one.from, other.from);
  return { from, until: Math.max(from, Math.min(one.until, other.until)) };
}

/** The parts of the span that none of the others covers, in order. The others may overlap. */
export function spanWithout(span: Span, others: Span[]): Span[] {
  const parts: Span[] = [];
  let { from } = span;
  for (const other of others.toSorted((a, b) => a.from - b.from)) {
    parts.push({ from, until: Math.min(other.from, span.until) });
    from = Math.max(from, other.until);
  }
  return [...parts, { from, until: span.until }].filter((part) => part.until > part.from);
}

export function lengthOf(spans: Span[]): number {
  return spans.reduce((total, { from, until }) => total + until - from, 0);
}

/** From 0 to 1. */
export function availabilityOf(downtimeMs: number, observedMs: number): number {
  return downtimeMs === 0 ? 1 : Math.max(0, 1 - downtimeMs / observedMs);
}

/** Rounded down to two places, so that a port that was down never shows 100. */
export function roundedPercent(availability: number): number {
  return Math.floor(availability * 10_000 + 1e-9) / 100;
}
