import { eq } from 'drizzle-orm';
import { type Db, param, prepared } from '../store/connection';

const selectByNames = prepared(({ q, t: { ports } }) =>
  q
    .select({ id: ports.id, seq: ports.seq, revision: ports.revision })
    .from(ports)
    .where(eq(ports.as2Names, param('names'))),
);

export async function portNamed(
  db: Db,
  names: string,
): Promise<{ id: string; seq: number; revision: number } | undefined> {
  return (await selectByNames(db).execute({ names }))[0];
}
