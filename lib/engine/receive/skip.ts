import { createHash } from 'node:crypto';
import type { SourceNote } from '@/db/queue/sources';
import type { Agent } from '@/lib/model/actor';
import type { SourceFile } from '@/lib/transports/transport';
import type { CycleConnection } from '../connections/cycle-connection';
import type { PortLease } from '../runs/port-lease';
import type { Report } from '../runs/report';
import { visitSource } from './cycle';
import { receiveLedger } from './ledger';

/** A source without versions is known only by its bytes, so those are read and thrown away. */
async function noteOf(connection: CycleConnection<'receive'>, source: SourceFile): Promise<SourceNote> {
  const note: SourceNote = { name: source.key, version: source.version, state: 'skipped' };
  if (source.version !== null || !connection.link) return note;
  const hash = createHash('sha256');
  const { session } = connection.link;
  try {
    for await (const chunk of session.fetch(source)) hash.update(chunk);
  } finally {
    await session.removal?.leave(source);
  }
  return { ...note, name: source.key, sha256: hash.digest('hex') };
}

/** Notes the files now at the source as not to be taken. A later version of one is taken. */
export function skipExisting(lease: PortLease, by: Agent): Promise<Report> {
  return visitSource(lease, async ({ wanted, unsettled }, connection) => {
    const sources = [...wanted.filter(({ known }) => !known?.sha256 || known.version === null), ...unsettled].map(
      ({ source }) => source,
    );
    const notes = await Promise.all(sources.map((source) => noteOf(connection, source))).catch((error) =>
      connection.causeOf(error),
    );
    if (!Array.isArray(notes)) return { failed: sources.length, cause: notes };
    const record = receiveLedger(lease, by);
    await Promise.all(notes.map((note) => record({ kind: 'noted', note })));
    lease.context.sources.of(lease.port.id).settling.forgetAll();
    return { succeeded: notes.length };
  });
}
