import type { Query, QueryClient } from '@tanstack/react-query';
import type { Change, Topic } from '@/lib/model/change';
import type { ReadName } from '@/lib/model/contract';

const portTopics: Topic[] = ['ports', 'files', 'runs', 'settings', 'instances'];

const topicsOfRead: Partial<Record<ReadName, Topic[]>> = {
  listPorts: portTopics,
  getPort: portTopics,
  listBackoffGroups: portTopics,
  getFlow: portTopics,
  previewName: ['files'],
  listFiles: ['files', 'ports'],
  countFiles: ['files', 'ports'],
  previewPortDeletion: ['files', 'ports'],
  getFile: ['files', 'ports'],
  getRun: ['runs', 'files'],
  listApplicationLog: ['logs'],
  listTransactionLog: ['logs', 'files'],
  listAuditLog: ['logs', 'ports', 'files', 'settings', 'alerts', 'access'],
  listCycles: ['ports', 'logs', 'runs'],
  listBackoffPeriods: ['ports'],
  listAttention: [...portTopics, 'incidents'],
  listPartners: ['ports'],
  listDeadlines: ['ports'],
  listIncidents: ['incidents'],
  getAvailability: ['incidents', 'ports', 'files'],
  getKeyMetrics: ['ports', 'files', 'logs'],
  getHistory: ['files', 'logs'],
  listUsers: ['access'],
  listUploadLinks: ['logs', 'files'],
  listTokens: ['access'],
  getSingleSignOn: ['access'],
  listAlertChannels: ['alerts'],
  listKeys: ['keys'],
  getKey: ['keys'],
  getSettings: ['settings'],
  getSystemStatus: ['system', 'instances', 'settings'],
  getSamples: ['system', 'ports'],
};

/** The least rest between two reads of one query, so that a draining backlog does not become a flood of reads. */
const restMs = 100;
const historyRestMs = 3000;
/** A slow read, such as a count over many files, rests this many times as long as it took. */
const restPerRead = 3;

const refreshing = new WeakMap<Query, { isDueAgain: boolean }>();

/** Never cancels a read. Changes that come while one is under way get one more read after it. */
async function refresh(client: QueryClient, query: Query): Promise<void> {
  const current = refreshing.get(query);
  if (current) {
    current.isDueAgain = true;
    return;
  }
  const turn = { isDueAgain: true };
  refreshing.set(query, turn);
  while (turn.isDueAgain) {
    // A read that began before the change may not hold it.
    turn.isDueAgain = query.state.fetchStatus === 'fetching';
    const startedAt = performance.now();
    await client.invalidateQueries({ predicate: (other) => other === query }, { cancelRefetch: false });
    const leastRestMs = query.queryKey[0] === 'getHistory' ? historyRestMs : restMs;
    const slowRestMs = Math.min(historyRestMs, restPerRead * (performance.now() - startedAt));
    await new Promise((resolve) => setTimeout(resolve, Math.max(leastRestMs, slowRestMs)));
  }
  refreshing.delete(query);
}

function isTouched(query: Query, { topics, ports }: Change): boolean {
  const [name, input] = query.queryKey as [ReadName, { id?: string; portId?: string } | undefined];
  if (!topicsOfRead[name]?.some((topic) => topics.includes(topic))) return false;
  const portId = name === 'getPort' ? input?.id : input?.portId;
  const isGlobal = ports === 'all' || ports.length === 0 || topics.includes('settings') || topics.includes('instances');
  return isGlobal || portId === undefined || ports.includes(portId);
}

export function refreshTouched(client: QueryClient, change: Change): void {
  for (const query of client.getQueryCache().getAll()) if (isTouched(query, change)) void refresh(client, query);
}

export function refreshAll(client: QueryClient): void {
  for (const query of client.getQueryCache().getAll()) void refresh(client, query);
}
