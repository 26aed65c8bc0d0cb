import type { Facts } from './primitives';

/** Whether two reports of a file agree, in the facts that both have. */
export function isSameVersion(now: Facts, before: Omit<Facts, 'kind'>): boolean {
  return (
    (now.kind ?? 'file') === 'file' &&
    agree(now.size, before.size) &&
    agree(now.modifiedAt, before.modifiedAt) &&
    agree(now.tag?.toLowerCase(), before.tag?.toLowerCase())
  );
}

function agree<Fact>(now: Fact | null | undefined, before: Fact | null | undefined): boolean {
  return now === before || (now ?? null) === null || (before ?? null) === null;
}
