import { TransportError } from '@/lib/model/transport-error';
import { listedName } from '../shared/names';
import { type Control, Refused } from './control';
import { beginTransfer } from './data-connection';
import { type Line, parseFacts, parseListLine } from './entries';
import { saysMissing } from './replies';
import { readAll } from './transfer';

/** Room for about a million files. */
const maxListingBytes = 128 * 1024 ** 2;

/** `lines` are Latin-1, so that each can be decoded by itself. `cut` is the reply that says that more files exist. */
type Lines = { lines: string[]; cut?: string };

export type Listed = Line & { problem?: 'name-encoding' | 'listing-unreadable' };

/** Lists the connection's working folder, which the caller has just entered. */
export class Listing {
  constructor(
    readonly path: string,
    /** Whether MLSD (RFC 3659) is used. */
    public hasFacts: boolean,
    private readonly wantsHidden: boolean,
  ) {}

  /** A server may announce MLSD and refuse it, or take `-a` for a name, so a plain LIST has the last word. */
  async read(control: Control): Promise<Lines> {
    const commands = [...(this.hasFacts ? ['MLSD'] : []), ...(this.wantsHidden ? ['LIST -a'] : []), 'LIST'];
    const refusals: Refused[] = [];
    for (const command of commands) {
      try {
        const listed = await this.#readLines(control, command);
        if (listed.lines.length === 0 && command === 'LIST -a') continue;
        if (listed.lines.length > 0) this.hasFacts = command === 'MLSD';
        this.#checkFormat(control, listed.lines);
        return listed;
      } catch (error) {
        if (!(error instanceof Refused) || error.isConnectionFault || error.cause.code === 'protocol') throw error;
        refusals.push(error);
      }
    }
    // Some servers refuse to list a folder that is empty.
    const isEmpty = refusals.some(({ reply }) => saysMissing(reply));
    const denial = refusals.find(({ cause }) => cause.code === 'permission');
    if (isEmpty && !denial) return { lines: [] };
    throw denial ?? refusals.at(-1);
  }

  /** Null for a line that names nothing. */
  parse(latin1Line: string): Listed | null {
    const { name: text, problem } = listedName(Buffer.from(latin1Line, 'latin1'));
    const line = this.hasFacts ? parseFacts(text) : parseListLine(text);
    if (line === 'unreadable')
      return { name: text.slice(0, 200), kind: null, size: null, modifiedAt: null, problem: 'listing-unreadable' };
    // The bytes that are not UTF-8 may be those of an owner or a month.
    return problem && line?.name.includes('\ufffd') ? { ...line, problem } : line;
  }

  async #readLines(control: Control, command: string): Promise<Lines> {
    const { path } = this;
    const transfer = await beginTransfer(control, command, path);
    let text = '';
    for await (const chunk of readAll(transfer)) {
      text += chunk.toString('latin1');
      if (text.length > maxListingBytes)
        throw new TransportError({ code: 'too-large', host: control.server.host, path });
    }
    const reply = await transfer.outcome;
    // vsftpd reports success for a folder that it may not read.
    if (/failed to open directory/i.test(reply.text)) throw control.refusal(reply, { code: 'permission', path });
    // Where lines end in CRLF, as they should, a bare line feed is part of a name.
    const lines = text.split(text.includes('\r\n') ? '\r\n' : '\n').filter((line) => line !== '');
    const cut = reply.text.split('\n').find((line) => /truncated/i.test(line));
    return { lines, cut: cut && control.quote(cut) };
  }

  #checkFormat(control: Control, lines: string[]): void {
    let unreadable: string | undefined;
    for (const line of lines) {
      const listed = this.parse(line);
      if (listed && listed.problem !== 'listing-unreadable') return;
      unreadable ??= listed?.name;
    }
    if (unreadable === undefined) return;
    throw control.refusal(
      { code: 0, text: unreadable },
      { code: 'protocol', reason: 'listing-format', path: this.path },
    );
  }
}
