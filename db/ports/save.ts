import { isDeepStrictEqual } from 'node:util';
import { eq } from 'drizzle-orm';
import { dueTimeOf } from '@/lib/backoff/next-run';
import { initialState } from '@/lib/backoff/state';
import type { Agent } from '@/lib/model/actor';
import { keyUsesOf } from '@/lib/model/key-uses';
import { partnerKeyOf } from '@/lib/model/partner';
import type { Hold, Mounts, PortConfig } from '@/lib/model/port';
import { definitionOf } from '@/lib/model/port-types';
import { as2NamesOf } from '@/lib/model/port-types/as2';
import { destinationsOf } from '@/lib/model/routes';
import { recordDeadlines, replanDeadlines } from '../deadlines/record';
import { outdateServerCertificates } from '../keys/server-certificates';
import { storeKeyUses } from '../keys/uses';
import { storeQueueRules } from '../queue/rules';
import { rescheduleFiles } from '../queue/timing';
import { appendLog } from '../records/append';
import type { ShownSettings } from '../schema/ports';
import { params, prepared, searchKeyOf, type Tx } from '../store/connection';
import type { Vault } from '../store/vault';
import { countEarlierRecords } from './counters';
import { storeDestinations } from './destinations';
import type { StoredPort } from './load';
import { applyEvent } from './standings';
import { updateState } from './state';

/** A port that has passed validation, with the part of its settings that may be shown. */
export type PortDraft = { config: PortConfig; shown: ShownSettings; missing?: string[]; mounts?: Mounts };

function columnsOf(vault: Vault, { config, shown, missing }: PortDraft) {
  const { id, type, settings, ...options } = config;
  const definition = definitionOf(type);
  const host = definition.host(settings);
  return {
    type,
    host,
    searchText: searchKeyOf(
      [id, host, options.partner, options.description, shown.settings.sendPath, shown.settings.receivePath].join('\n'),
    ),
    partner: options.partner,
    partnerKey: partnerKeyOf(options.partner),
    priority: options.priority,
    canSend: definition.canSend(settings),
    canReceive: definition.canReceive(settings),
    as2Names: config.type === 'as2' ? as2NamesOf(config.settings) : null,
    hasAlertLimits: Object.values(options.alertLimits).some((limit) => limit !== null),
    missingSettings: missing?.length ? missing : null,
    options,
    shown,
    sealedSettings: vault.seal(settings),
  };
}

/** The parts of a port's options that queries look up. */
async function storeLookups(tx: Tx, config: PortConfig): Promise<void> {
  await storeKeyUses(tx, config.id, keyUsesOf(config));
  await outdateServerCertificates(tx, config.id);
  await storeDestinations(tx, config.id, destinationsOf(config.automation));
  await storeQueueRules(tx, config.id, config.automation);
}

const insertPortRow = prepared(({ q, t }) =>
  q.insert(t.ports).values({
    revision: 1,
    ...params('id', 'isSample', 'createdAt', 'type', 'host', 'searchText', 'canSend', 'canReceive'),
    ...params('partner', 'partnerKey', 'priority'),
    ...params('as2Names', 'hasAlertLimits', 'missingSettings', 'options', 'shown', 'sealedSettings'),
  }),
);

const insertStateRow = prepared(({ q, t }) =>
  q.insert(t.portStates).values({ epoch: 0, inFlight: [], ...params('portId', 'progress', 'mounts') }),
);

export async function insertPort(tx: Tx, vault: Vault, draft: PortDraft, isSample = false): Promise<void> {
  const { id, automation, deadlines } = draft.config;
  await insertPortRow(tx).execute({ id, isSample, createdAt: tx.now, ...columnsOf(vault, draft) });
  await insertStateRow(tx).execute({
    portId: id,
    progress: initialState(automation, tx.now),
    mounts: draft.mounts ?? null,
  });
  await storeLookups(tx, draft.config);
  await countEarlierRecords(tx, id);
  if (deadlines.length > 0) await replanDeadlines(tx, id, deadlines);
  tx.touch('ports', id);
}

/** A save, changed or not. It ends any backoff, and the backlog goes at once. `port` is as this job loaded it. */
export async function savePort(tx: Tx, vault: Vault, port: StoredPort, draft: PortDraft, by: Agent): Promise<void> {
  const { deadlines } = draft.config;
  const hasNewDeadlines = !isDeepStrictEqual(port.options.deadlines, deadlines);
  if (hasNewDeadlines) await recordDeadlines(tx, [port.id]);
  await tx.q
    .update(tx.t.ports)
    .set({ revision: port.revision + 1, ...columnsOf(vault, draft) })
    .where(eq(tx.t.ports.id, port.id));

  await storeLookups(tx, draft.config);
  const before = port.options.automation;
  const after = draft.config.automation;
  const isRescheduled = {
    send: before.send !== after.send || !isDeepStrictEqual(before.sendSchedule, after.sendSchedule),
    receive: !isDeepStrictEqual(before.receiveSchedule, after.receiveSchedule),
  };
  if (isRescheduled.send)
    await rescheduleFiles(tx, port.id, dueTimeOf(after, tx.now, tx.now), { keepDue: before.send === 'scheduled' });
  await applyEvent(tx, { ...port, options: draft.config }, { kind: 'saved', isRescheduled }, { by });
  await updateState(tx, port.id, { sendDueAt: port.state.unsent > 0 ? 0 : null, mounts: draft.mounts ?? null });
  if (hasNewDeadlines) await replanDeadlines(tx, port.id, deadlines);
}

/** Null lifts the hold. Neither is a save. */
export async function setHold(tx: Tx, portId: string, hold: Hold | null): Promise<void> {
  await tx.q
    .update(tx.t.ports)
    .set({ hold, holdUntil: hold?.until ?? null })
    .where(eq(tx.t.ports.id, portId));
  await appendLog(tx, portId, hold ? { code: 'hold-set', ...hold } : { code: 'hold-lifted' });
  tx.touch('ports', portId);
}
