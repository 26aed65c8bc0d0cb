import { requirePort, type StoredPort } from '@/db/ports/load';
import { savePort as storePort } from '@/db/ports/save';
import { appendAudit } from '@/db/records/append';
import type { PortView } from '@/lib/model/contract/port-view';
import type { PortType } from '@/lib/model/port-types';
import { type Phrase, Problem } from '@/lib/model/problem';
import { changeDetails } from '../activity/change-details';
import type { Context, Handler } from '../context';
import { refuseIfAny } from '../validation';
import { as2NameProblems } from './as2';
import { changesBetween } from './changes';
import { draftOf, draftPort } from './draft';
import { FlowGraph } from './flow-graph';
import { forwardingProblems } from './forwarding';
import { loopProblems } from './loops';
import type { PortPatch } from './merge';
import { portView } from './port-view';

/** `deed` is for the audit log, where a list of the changed fields would say too little. */
type Amendment = { patch: PortPatch & { type?: PortType }; deed?: Phrase };

export function isSameRevision(one: StoredPort | undefined, other: StoredPort | undefined): boolean {
  return one?.seq === other?.seq && one?.revision === other?.revision;
}

/** Validation is too slow for a write job. So a save that another has overtaken is laid over that one, and tried again. */
export async function amendPort(
  context: Context,
  id: string,
  amend: (port: StoredPort) => Amendment,
): Promise<PortView> {
  const { store, by } = context;
  for (;;) {
    const seen = await requirePort(store.read, id);
    const { patch, deed } = amend(seen);
    const saved = draftOf(store, seen);
    const draft = await draftPort(context, { ...patch, id, type: patch.type ?? seen.type }, { saved });
    const changes = changesBetween(saved, draft);
    const { code, values } =
      deed ??
      (changes.length > 0 ? { code: 'port-saved', values: changeDetails(changes) } : { code: 'port-saved-unchanged' });
    const isSaved = await store.write(async (tx) => {
      const port = await requirePort(tx, id);
      if (!isSameRevision(port, seen)) return false;
      refuseIfAny(await forwardingProblems(tx, draft.config));
      refuseIfAny(await as2NameProblems(tx, draft.config));
      refuseIfAny(await loopProblems(new FlowGraph(tx, [draft.config]), draft.config));
      await appendAudit(tx, by, code, id, values);
      await storePort(tx, store.vault, port, draft, by);
      return true;
    });
    if (isSaved) return portView(context, id);
  }
}

export const savePort: Handler<'savePort'> = (context, { id, revision, ...patch }) =>
  amendPort(context, id, (port) => {
    if (revision !== undefined && revision !== port.revision) throw new Problem('conflict', 'port-changed', { id });
    return { patch };
  });
