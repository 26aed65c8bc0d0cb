import { loadPort, requirePort } from '@/db/ports/load';
import { insertPort, type PortDraft } from '@/db/ports/save';
import { appendAudit } from '@/db/records/append';
import type { PortView } from '@/lib/model/contract/port-view';
import { type Phrase, Problem } from '@/lib/model/problem';
import type { Context, Handler } from '../context';
import { refuseIfAny } from '../validation';
import { as2NameProblems, withoutPartnerName } from './as2';
import { draftOf, draftPort } from './draft';
import { FlowGraph } from './flow-graph';
import { forwardingProblems } from './forwarding';
import { loopProblems } from './loops';
import { portView } from './port-view';

async function addPort(context: Context, draft: PortDraft, idField: string, deed: Phrase): Promise<PortView> {
  const { store, by } = context;
  const { id } = draft.config;
  await store.write(async (tx) => {
    if (await loadPort(tx, id))
      throw new Problem('conflict', 'port-exists', { id }, { [idField]: { code: 'port-id-taken' } });
    refuseIfAny(await forwardingProblems(tx, draft.config));
    refuseIfAny(await as2NameProblems(tx, draft.config));
    // A copy starts with its original's folders, and does not poll.
    if (deed.code !== 'port-duplicated')
      refuseIfAny(await loopProblems(new FlowGraph(tx, [draft.config]), draft.config));
    await insertPort(tx, store.vault, draft);
    await appendAudit(tx, by, deed.code, id, deed.values);
  });
  return portView(context, id);
}

export const createPort: Handler<'createPort'> = async (context, input) =>
  addPort(context, await draftPort(context, input), 'id', { code: 'port-created' });

export const duplicatePort: Handler<'duplicatePort'> = async (context, { id, newId }) => {
  const { config, missing } = draftOf(context.store, await requirePort(context.store.read, id));
  const copy = { ...config, id: newId, automation: { ...config.automation, receiveSchedule: null } };
  const draft = { ...(await draftPort(context, copy, { allowsMissing: true })), missing };
  return addPort(context, withoutPartnerName(draft), 'newId', { code: 'port-duplicated', values: { from: id } });
};
