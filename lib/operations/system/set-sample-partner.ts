import { appendAudit } from '@/db/records/append';
import { readSamples, samplePortIds, writeSamples } from '@/db/samples';
import { renewedFeed } from '@/lib/engine/samples/feed';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { samplesView } from './get-samples';

/** Files start to come again, so that there is something to see. A pause stays, as it would for a real partner. */
export const setSamplePartner: Handler<'setSamplePartner'> = ({ store, by }, { isUp }) =>
  store.write(async (tx) => {
    const samples = await readSamples(tx);
    if (!samples || (await samplePortIds(tx)).length === 0) throw new Problem('conflict', 'no-samples');
    if (samples.partners.invoices.isUp !== isUp) {
      samples.partners.invoices.isUp = isUp;
      await writeSamples(tx, { ...samples, feed: renewedFeed(tx.now, samples.feed.given) });
      await appendAudit(tx, by, isUp ? 'sample-partner-on' : 'sample-partner-off', null);
    }
    return samplesView(tx);
  });
