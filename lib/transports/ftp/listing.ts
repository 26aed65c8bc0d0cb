import { type FileInfo, parseList } from 'basic-ftp';
import { TransportError } from '@/lib/model/transport-error';
import { decodeName } from '../shared/names';
import { type Control, Refused } from './control';
import { beginTransfer, readAll } from './transfer';

/** Room for about a million files. */
const maxListingBytes = 128 * 1024 ** 2;

/** The lines of the working folder's listing, as Latin-1, so that each can be decoded by itself. */
export async function readListing(control: Control, command: string, path: string): Promise<string[]> {
  let text = '';
  try {
    for await (const chunk of readAll(await beginTransfer(control, command, path))) {
      text += chunk.toString('latin1');
      if (text.length > maxListingBytes)
        throw new TransportError({ code: 'too-large', host: control.server.host, path });
    }
  } catch (error) {
    // Some servers refuse to list a folder that is empty.
    if (!(error instanceof Refused && /^[45]50 .*no files/i.test(error.reply.text))) throw error;
  }
  // Where lines end in CRLF, as they should, a bare line feed is part of a name.
  return text.split(text.includes('\r\n') ? '\r\n' : '\n').filter((line) => line !== '');
}

/** Null for a line that names nothing we could ask for, and `unknown` for one in no format that we know. */
export function parseEntry(latin1Line: string): FileInfo | null | 'unknown' {
  const line = decodeName(Buffer.from(latin1Line, 'latin1'));
  if (line === null || /[\r\n\u2028\u2029]/.test(line)) return null;
  try {
    return parseList(line.replace(/(?<=^|;)type=\w+;/i, (fact) => fact.toLowerCase()))[0] ?? null;
  } catch {
    return 'unknown';
  }
}
