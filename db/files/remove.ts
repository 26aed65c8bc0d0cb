import type { Agent } from '@/lib/model/actor';
import type { PayloadDisk } from '../payloads/disk';
import { loadPort } from '../ports/load';
import { type DeletedFile, deleteFiles, type FileOwner } from '../queue/amend';
import { appendAudit } from '../records/append';
import type { Row } from '../schema/tables';
import type { Db, Tx } from '../store/connection';

/** Records outlive their port. A port that is gone has nothing in flight or waiting. */
export async function ownerOf(db: Db, portId: string): Promise<FileOwner> {
  return (await loadPort(db, portId)) ?? { id: portId, state: { inFlight: [], unsent: 0 } };
}

/** Deletes a few hundred files at most, with an audit row that names each. Answers with how many went. */
export async function deleteAndAudit(
  tx: Tx,
  disk: PayloadDisk,
  by: Agent,
  port: FileOwner,
  seqs: number[],
): Promise<number> {
  const deleted = seqs.length > 0 ? await deleteFiles(tx, disk, port, seqs) : [];
  deleted.sort((a, b) => (a.name < b.name ? -1 : 1));
  const files = deleted.map(({ id, name }) => `${id} ${name}`).join('\n');
  if (deleted.length > 0) await appendAudit(tx, by, 'files-deleted', port.id, { count: deleted.length, files });
  return deleted.length;
}

/** The files that an audit row names. */
export function filesNamedIn({ details: { files } }: Row<'auditLog'>): DeletedFile[] {
  const lines = typeof files === 'string' ? files.split('\n') : [];
  return lines.map((line) => ({ id: line.slice(0, line.indexOf(' ')), name: line.slice(line.indexOf(' ') + 1) }));
}
