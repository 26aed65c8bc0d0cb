import { loadPort, requirePort } from '@/db/ports/load';
import { insertPort } from '@/db/ports/save';
import { appendAudit } from '@/db/records/append';
import type { PortView } from '@/lib/model/contract/port-view';
import { type Phrase, Problem } from '@/lib/model/problem';
import type { Context, Handler } from '../context';
import { refuseIfAny } from '../validation';
import { draftOf, draftPort, type PortInput } from './draft';
import { forwardingProblems } from './forwarding';
import { portView } from './port-view';

async function addPort(context: Context, input: PortInput, idField: string, deed: Phrase): Promise<PortView> {
  const { store, by } = context;
  const { id } = input;
  const draft = await draftPort(context, input);
  await store.write(async (tx) => {
    if (await loadPort(tx, id))
      throw new Problem('conflict', 'port-exists', { id }, { [idField]: { code: 'port-id-taken' } });
    refuseIfAny(await forwardingProblems(tx, draft.config));
    await insertPort(tx, store.vault, draft);
    await appendAudit(tx, by, deed.code, id, deed.values);
  });
  return portView(context, id);
}

export const createPort: Handler<'createPort'> = (context, input) =>
  addPort(context, input, 'id', { code: 'port-created' });

export const duplicatePort: Handler<'duplicatePort'> = async (context, { id, newId }) => {
  const { config } = draftOf(context.store, await requirePort(context.store.read, id));
  const copy = { ...config, id: newId, automation: { ...config.automation, receiveSchedule: null } };
  return addPort(context, copy, 'newId', { code: 'port-duplicated', values: { from: id } });
};
