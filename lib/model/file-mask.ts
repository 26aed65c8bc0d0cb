import picomatch from 'picomatch';

function patternsOf(fileMask: string): string[] {
  return fileMask
    .split(/[,;，](?![^{]*\})/)
    .map((mask) => mask.trim())
    .filter((mask) => mask !== '');
}

/**
 * Makes the test for a name: matched by one of the comma-separated masks, in any letter case. As in a shell, a name
 * that starts with a dot needs a mask that does; rsync hides unfinished files so.
 */
export function maskFilter(fileMask: string): (name: string) => boolean {
  const patterns = patternsOf(fileMask).map((mask) => mask.replace(/[()|"+]/g, '\\$&'));
  return picomatch(patterns, { nocase: true, nonegate: true, noextglob: true, windows: false });
}

/** Plain texts of which every name that fits the mask has one. They may be empty. */
export function literalPartsOf(fileMask: string): string[] {
  return patternsOf(fileMask).map((pattern) =>
    pattern
      .replace(/[{[\\].*[}\]]|[{[\\].*/g, '*')
      .split(/[*?/]/)
      .reduce((longest, part) => (part.length > longest.length ? part : longest)),
  );
}

/** A pattern with a value for each choice and `?`, split at its stars. */
function exampleOf(pattern: string): string[] {
  return pattern
    .replace(/\{([^,}]*)[^}]*\}|\[(.)[^\]]*\]/g, '$1$2')
    .replaceAll('?', '1')
    .split(/\*+/);
}

/** Names that may fit all the masks: each pattern alone, and inside each other one's star. */
export function exampleNames(fileMasks: string[]): string[] {
  const examples = [...new Set(fileMasks.flatMap(patternsOf))].map(exampleOf);
  const plain = examples.map((parts) => parts.join('example'));
  return [...plain, ...examples.flatMap((parts) => plain.map((inner) => parts.join(inner)))];
}

/** A name that fits every mask, if one is easy to find. */
export function nameFittingAll(fileMasks: string[]): string | undefined {
  const filters = fileMasks.map(maskFilter);
  return exampleNames(fileMasks).find((name) => filters.every((fits) => fits(name)));
}
