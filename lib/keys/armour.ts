export type Block = { label: string; text: string };

/**
 * The BEGIN … END blocks of a text, as mail, editors and one-line fields leave them: indented, quoted, with any line
 * ends, or with spaces for line ends.
 */
export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  const parts = text.split(/-----(BEGIN|END) ([A-Z0-9 #]{1,40})-----/);
  for (let index = 1; index + 4 < parts.length; index += 3) {
    const [edge, label = '', body = '', nextEdge, nextLabel] = parts.slice(index, index + 5);
    if (edge !== 'BEGIN' || nextEdge !== 'END' || nextLabel !== label) continue;
    const lines = body.split(/[\r\n]+/).map((line) => line.replace(/^[\s>]+/, '').trimEnd());
    const isHeader = (line: string): boolean => line.includes(':');
    const headers = lines.filter(isHeader);
    const data = lines.filter((line) => !isHeader(line)).flatMap((line) => line.match(/\S+/g) ?? []);
    const gap = headers.length > 0 || label.startsWith('PGP') ? [''] : [];
    const all = [`-----BEGIN ${label}-----`, ...headers, ...gap, ...data, `-----END ${label}-----`, ''];
    blocks.push({ label, text: all.join('\n') });
  }
  return blocks;
}
