import { createHash } from 'node:crypto';
import type { SourceNote } from '@/db/queue/sources';
import type { Agent } from '@/lib/model/actor';
import type { SourceFile } from '@/lib/transports/transport';
import type { Line } from '../line';
import type { Report } from '../report';
import type { Turn } from '../turn';
import { visitSource } from './cycle';
import { receiveLedger } from './ledger';
import { keyOf } from './survey';

/** A source without versions is known only by its bytes, so those are read and thrown away. */
async function noteOf(line: Line, source: SourceFile): Promise<SourceNote> {
  const note: SourceNote = { name: keyOf(source), version: source.version, state: 'skipped' };
  if (source.version !== null || !line.link) return note;
  const hash = createHash('sha256');
  for await (const chunk of line.link.session.fetch(source)) hash.update(chunk);
  return { ...note, sha256: hash.digest('hex') };
}

/** Notes the files now at the source as not to be taken. A later version of one is taken. */
export function skipExisting(turn: Turn, by: Agent): Promise<Report> {
  return visitSource(turn, async ({ wanted, unsettled }, line) => {
    const sources = [...wanted.filter(({ known }) => !known?.sha256 || known.version === null), ...unsettled].map(
      ({ source }) => source,
    );
    const notes = await Promise.all(sources.map((source) => noteOf(line, source))).catch((error) =>
      line.causeOf(error),
    );
    if (!Array.isArray(notes)) return { failed: sources.length, cause: notes };
    const record = receiveLedger(turn, by);
    await Promise.all(notes.map((note) => record({ kind: 'noted', note })));
    turn.workshop.settling.forgetPort(turn.port.id);
    return { succeeded: notes.length };
  });
}
