import { loadPort } from '@/db/ports/load';
import type { Db } from '@/db/store/connection';
import { withPeriod } from './paging';

type Typed = { portId?: string; port?: string; from?: string; until?: string };
type Stored<Filter extends Typed> = ReturnType<typeof withPeriod<Filter>> & { portId?: string; portPart?: string };

/** A filter as the store takes it: its times as numbers, and `port` as one port's id or as a part of many. */
export async function storedFilter<Filter extends Typed>(db: Db, filter: Filter): Promise<Stored<Filter>> {
  const { port, portId } = filter;
  const named = port && !portId ? await loadPort(db, port.normalize('NFC')) : undefined;
  return { ...withPeriod(filter), ...(named ? { portId: named.id } : { portPart: port }) };
}
