import { asc } from 'drizzle-orm';
import type { Instance } from './instances';
import type { Db } from './store/connection';

/** By name, those that have stopped too. */
export function allInstances({ q, t }: Db): Promise<Instance[]> {
  return q.select().from(t.instances).orderBy(asc(t.instances.name));
}
