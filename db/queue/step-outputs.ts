import { eq } from 'drizzle-orm';
import type { PayloadDisk, Staged } from '../payloads/disk';
import { type Content, contentOf, insertPayloads, releasePayloads } from '../payloads/rows';
import type { Row } from '../schema/tables';
import { bulkInsert } from '../store/bulk';
import { type Db, inList, param, prepared, type Tx } from '../store/connection';

type Facts = Pick<Row<'stepOutputs'>, 'recipe' | 'name' | 'notes'>;

export type StepOutput = Facts & { size: number; sha256: string; content: Content };
export type NewStepOutput = Facts & { fileSeq: number; staged: Staged };

const insert = bulkInsert('stepOutputs', ['fileSeq', 'recipe', 'payloadSeq', 'name', 'size', 'sha256', 'notes']);

const selectOne = prepared(({ q, t: { stepOutputs, payloads } }) =>
  q
    .select({ output: stepOutputs, bytes: payloads.bytes, diskName: payloads.diskName })
    .from(stepOutputs)
    .innerJoin(payloads, eq(payloads.seq, stepOutputs.payloadSeq))
    .where(eq(stepOutputs.fileSeq, param('fileSeq'))),
);

const deleteOf = prepared((db) =>
  db.q
    .delete(db.t.stepOutputs)
    .where(inList(db, db.t.stepOutputs.fileSeq, param('seqs'), 'integer'))
    .returning({ payloadSeq: db.t.stepOutputs.payloadSeq }),
);

export async function findStepOutput(db: Db, disk: PayloadDisk, fileSeq: number): Promise<StepOutput | undefined> {
  const [row] = await selectOne(db).execute({ fileSeq });
  return row && { ...row.output, content: contentOf(disk, row) as Content };
}

export async function dropStepOutputs(tx: Tx, disk: PayloadDisk, fileSeqs: number[]): Promise<void> {
  if (fileSeqs.length === 0) return;
  const dropped = await deleteOf(tx).execute({ seqs: JSON.stringify(fileSeqs) });
  if (dropped.length > 0)
    await releasePayloads(
      tx,
      disk,
      dropped.map(({ payloadSeq }) => payloadSeq),
    );
}

/** Replaces any earlier output of these files. */
export async function storeStepOutputs(tx: Tx, disk: PayloadDisk, outputs: NewStepOutput[]): Promise<void> {
  await dropStepOutputs(
    tx,
    disk,
    outputs.map(({ fileSeq }) => fileSeq),
  );
  const payloadSeqs = await insertPayloads(
    tx,
    outputs.map(({ staged }) => staged),
  );
  const rows = outputs.map(({ staged: { size, sha256 }, ...facts }, index) => ({
    ...facts,
    size,
    sha256,
    payloadSeq: payloadSeqs[index] as number,
  }));
  await insert(tx, rows);
}
