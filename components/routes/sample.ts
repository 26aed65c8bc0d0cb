import type { KeyboardEvent } from 'react';

/** A sample's typed path, as a name and the subfolder that it would come from. */
export function sampleOf(path: string): { name: string; folder: string } {
  const parts = path.trim().split(/[/\\]/).filter(Boolean);
  return { name: parts.pop() ?? '', folder: parts.join('/') };
}

/** Enter in a preview's box must not save the form around it. */
export function keepFromSubmitting(event: KeyboardEvent): void {
  if (event.key === 'Enter') event.preventDefault();
}
