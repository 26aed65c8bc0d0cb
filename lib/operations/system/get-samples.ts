import { readSamples, samplePortIds } from '@/db/samples';
import type { Db } from '@/db/store/connection';
import type { OutputOf } from '@/lib/model/contract';
import type { Handler } from '../context';

export async function samplesView(db: Db): Promise<OutputOf<'getSamples'>> {
  const portIds = await samplePortIds(db);
  return { portIds, isPartnerUp: portIds.length > 0 && ((await readSamples(db))?.partners.invoices.isUp ?? false) };
}

export const getSamples: Handler<'getSamples'> = ({ store }) => samplesView(store.read);
