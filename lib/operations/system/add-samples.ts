import { loadPort } from '@/db/ports/load';
import { insertPort, type PortDraft } from '@/db/ports/save';
import { appendAudit } from '@/db/records/append';
import { type SampleKind, type SamplePartner, samplePortIds, writeSamples } from '@/db/samples';
import type { Db } from '@/db/store/connection';
import { renewedFeed } from '@/lib/engine/samples/feed';
import { freeTcpPorts, partnerUrl } from '@/lib/engine/samples/partner';
import type { Context, Handler } from '../context';
import { draftPort } from '../ports/draft';
import { samplesView } from './get-samples';

/** The invoices are first tried 3 seconds from now, and fail for the third time at 7. */
const automations = {
  orders: { retryIntervalSeconds: 5 },
  invoices: { send: 'scheduled', sendSchedule: { everySeconds: 3 }, retryIntervalSeconds: 2 },
};

/** Due in half an hour, so that the first pause outlasts it. It asks for no new files, since those soon stop coming. */
function sampleDeadline({ store, words }: Context): Record<string, unknown> {
  const minute = (new Date(store.clock.now()).getUTCMinutes() + 30) % 60;
  return {
    name: words.t('deadlines.sample.name'),
    direction: 'send',
    cron: `${minute} * * * *`,
    atLeast: 0,
    warnSeconds: 300,
  };
}

function draftSample(context: Context, kind: SampleKind, tcpPort: number): Promise<PortDraft> {
  const { t } = context.words;
  return draftPort(context, {
    id: `sample-${kind}`,
    type: 'http',
    settings: { url: partnerUrl(kind, tcpPort), proxy: 'none' },
    description: t(`alerts.samples.${kind}`),
    contact: kind === 'invoices' ? t('alerts.samples.contact') : '',
    partner: t('deadlines.sample.partner'),
    deadlines: kind === 'invoices' ? [sampleDeadline(context)] : [],
    automation: automations[kind],
  });
}

async function freeId(db: Db, wanted: string): Promise<string> {
  let id = wanted;
  for (let ordinal = 2; await loadPort(db, id); ordinal++) id = `${wanted}-${ordinal}`;
  return id;
}

/** Adds the ports. Their partners and their files follow from the commit, on every instance. Twice is once. */
export const addSamples: Handler<'addSamples'> = async (context) => {
  const { store, by } = context;
  const [ordersTcpPort = 0, invoicesTcpPort = 0] = await freeTcpPorts(2);
  const orders = await draftSample(context, 'orders', ordersTcpPort);
  const invoices = await draftSample(context, 'invoices', invoicesTcpPort);

  return store.write(async (tx) => {
    async function add({ config, shown }: PortDraft, tcpPort: number, isUp: boolean): Promise<SamplePartner> {
      const portId = await freeId(tx, config.id);
      await insertPort(tx, store.vault, { config: { ...config, id: portId }, shown }, true);
      return { portId, tcpPort, isUp, servedBy: [] };
    }

    if ((await samplePortIds(tx)).length === 0) {
      const partners = {
        orders: await add(orders, ordersTcpPort, true),
        invoices: await add(invoices, invoicesTcpPort, false),
      };
      await writeSamples(tx, { partners, feed: renewedFeed(tx.now) });
      await appendAudit(tx, by, 'samples-added', null);
    }
    return samplesView(tx);
  });
};
