import type { LeftOutReason } from '@/lib/model/left-out';
import { TransportError } from '@/lib/model/transport-error';
import { type Control, Refused } from './control';
import { beginTransfer } from './data-connection';
import { parseLine } from './entries';
import { isUnknownCommand, saysMissing } from './replies';
import { readAll } from './transfer';

/** Room for about a million files. */
const maxListingBytes = 128 * 1024 ** 2;

/** `lines` are Latin-1, so that each can be decoded by itself. `gap` is a reply that says that there may be more. */
type Lines = { command: string; lines: string[]; gap?: { reply: string; problem: LeftOutReason } };

/** Lists the connection's working folder, which the caller has just entered. */
export class Listing {
  constructor(
    readonly path: string,
    /** Whether MLSD (RFC 3659) is used. */
    public hasFacts: boolean,
    private readonly wantsHidden: boolean,
  ) {}

  at(path: string): Listing {
    return new Listing(path, this.hasFacts, this.wantsHidden);
  }

  /** A server may announce MLSD and refuse it, take `-a` for a name, or allow only NLST, so each is tried in turn. */
  async read(control: Control): Promise<Lines> {
    const commands = [...(this.hasFacts ? ['MLSD'] : []), ...(this.wantsHidden ? ['LIST -a'] : []), 'LIST', 'NLST'];
    let refusal: Refused | undefined;
    for (const command of commands) {
      const listed = await this.#readLines(control, command).catch((error) => {
        if (!(error instanceof Refused) || error.isConnectionFault) throw error;
        // Some servers refuse to list a folder that is empty.
        if (saysMissing(error.reply)) return 'missing';
        if (command !== 'LIST -a' && (command !== 'MLSD' || !isUnknownCommand(error.reply))) refusal ??= error;
        return 'refused';
      });
      if (listed === 'refused') continue;
      if (listed !== 'missing' && listed.lines.length > 0) return this.#checked(control, listed);
      // ProFTPD answers a forbidden LIST with an empty one, so after a refusal that proves nothing.
      const isBelieved = command === 'MLSD' ? listed !== 'missing' : command === (refusal ? 'NLST' : 'LIST');
      if (!isBelieved) continue;
      if (!refusal || !this.hasFacts) return { command, lines: [] };
      return { command, lines: [], gap: { reply: control.quote(refusal.reply.text), problem: 'listing-unreadable' } };
    }
    throw refusal;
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
    return { command, lines, ...(cut && { gap: { reply: control.quote(cut), problem: 'listing-cut' } }) };
  }

  #checked(control: Control, listed: Lines): Lines {
    this.hasFacts = listed.command === 'MLSD';
    let unreadable: string | undefined;
    for (const line of listed.lines) {
      const entry = parseLine(listed.command, line, control.server.codec);
      if (entry && entry.problem !== 'listing-unreadable') return listed;
      unreadable ??= entry?.name;
    }
    if (unreadable === undefined) return listed;
    const cause = { code: 'protocol', reason: 'listing-format', path: this.path } as const;
    throw control.refusal({ code: 0, text: unreadable }, cause);
  }
}
