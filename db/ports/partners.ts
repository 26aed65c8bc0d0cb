import { asc, count, gt, min } from 'drizzle-orm';
import type { Db } from '../store/connection';

/** By name. Of spellings that differ in letter case, one stands for all. */
export async function countPortsByPartner({ q, t: { ports } }: Db): Promise<{ name: string; ports: number }[]> {
  return q
    .select({ name: min(ports.partner).mapWith(String), ports: count() })
    .from(ports)
    .where(gt(ports.partnerKey, ''))
    .groupBy(ports.partnerKey)
    .orderBy(asc(ports.partnerKey));
}
