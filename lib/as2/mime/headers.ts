import type { ByteReader } from '../byte-reader';
import { Malformed } from '../failure';
import { structureLimits } from '../limits';

/** Values by lower-case name, with a character for each byte, as Node gives HTTP headers. */
export type Headers = Record<string, string | undefined>;

/** Headers to send, in their order and spelling. */
export type HeaderList = [name: string, value: string][];

/** Unfolds `Name: value` lines. `onOtherLine` hears of each line that is none. The first of a name counts. */
export function parseFields(text: string, onOtherLine: () => void): Headers {
  const fields: Headers = Object.create(null);
  for (const line of text.replace(/\r?\n(?=[ \t])/g, '').split(/\r?\n/)) {
    const name = /^([!-9;-~]+)[ \t]*:/.exec(line);
    if (name) fields[(name[1] as string).toLowerCase()] ??= trimmed(line.slice(name[0].length));
    else if (line !== '') onOtherLine();
  }
  return fields;
}

/** Unlike `trim`, it keeps 0xA0, which can be the last byte of a character in UTF-8. */
export function trimmed(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text.charCodeAt(start) <= 0x20) start++;
  while (end > start && text.charCodeAt(end - 1) <= 0x20) end--;
  return text.slice(start, end);
}

/** Takes an entity's headers and the empty line after them. */
export async function readHeaders(reader: ByteReader): Promise<Headers> {
  await reader.fill(structureLimits.headerBytes);
  const text = reader.buffered.toString('latin1', 0, structureLimits.headerBytes);
  const end = /(?:^|\n)\r?\n/.exec(text);
  if (!end) throw new Malformed(`MIME headers do not end within ${structureLimits.headerBytes} bytes.`);
  reader.take(end.index + end[0].length);
  return parseFields(text.slice(0, end.index + end[0].length), () => {
    throw new Malformed('A MIME header is not in the form "Name: value".');
  });
}

/** With the empty line that ends them. They are never folded, since some servers refuse that. */
export function headerBlock(headers: HeaderList): Buffer {
  return Buffer.from(`${headers.map(([name, value]) => `${name}: ${value}\r\n`).join('')}\r\n`, 'latin1');
}

export type Parameterized = { value: string; parameters: Map<string, string> };

/** Reads a header such as `Content-Type`. Its value and the names of its parameters come in lower case. */
export function parseParameters(header = ''): Parameterized {
  const [value = '', ...pairs] = header.match(/(?:"(?:\\.|[^"\\])*"?|[^;"])+/gs) ?? [];
  const parameters = new Map<string, string>();
  for (const pair of pairs) {
    const mark = pair.indexOf('=');
    if (mark < 0) continue;
    const text = trimmed(pair.slice(mark + 1));
    // Other backslashes stay, since senders leave those of a Windows path unescaped.
    const unquoted = /^".*"$/s.test(text) ? text.slice(1, -1).replace(/\\(["\\])/g, '$1') : text;
    parameters.set(pair.slice(0, mark).trim().toLowerCase(), unquoted);
  }
  return { value: value.trim().toLowerCase(), parameters };
}

export function contentTypeOf(headers: Headers): Parameterized {
  const { value, parameters } = parseParameters(headers['content-type']);
  return { value: value.replace('/x-pkcs7-', '/pkcs7-'), parameters };
}
