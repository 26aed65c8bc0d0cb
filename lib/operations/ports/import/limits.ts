import { Problem } from '@/lib/model/problem';

const mostPorts = 20_000;
/** An exported port has about 35 values, up to 6 deep in the file. */
const mostValues = mostPorts * 60;
const mostDepth = 16;
/** Many times what any part of a port can have. */
const mostNames = 1000;

export function refuseTooMany(ports: number, values: number): void {
  if (ports > mostPorts) throw new Problem('too-large', 'import-too-many', { limit: mostPorts });
  if (values > mostValues) throw new Problem('too-large', 'import-too-many-values', { limit: mostValues });
}

/** The index of the quote that closes the string which opens at `start`. */
function endOfString(text: string, start: number): number {
  let index = start + 1;
  while (index < text.length && text[index] !== '"') index += text[index] === '\\' ? 2 : 1;
  return index;
}

/** Parsing takes memory for each value, up to 80 times the size of its text, so the values are counted first. */
export function refuseOversized(json: string): void {
  const membersByDepth: number[] = [];
  let members = 0;
  let values = 0;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === '"') index = endOfString(json, index);
    else if (character === ']' || character === '}') members = membersByDepth.pop() ?? 0;
    else if (character === '[' || character === '{') {
      if (membersByDepth.push(members) > mostDepth) throw new Problem('invalid', 'import-form');
      members = 1;
      values++;
    } else if (character === ',') {
      members++;
      values++;
    }
    if (character === ':' && members > mostNames)
      throw new Problem('too-large', 'import-too-many-names', { limit: mostNames });
    refuseTooMany(members, values);
  }
}
