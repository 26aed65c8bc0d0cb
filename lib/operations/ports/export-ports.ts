import { setImmediate as nextTurn } from 'node:timers/promises';
import { allPorts, loadPorts, portNotFound, type StoredPort } from '@/db/ports/load';
import { withMaskedSecrets } from '@/lib/model/port-types/missing';
import type { Handler } from '../context';

function exported({ id, type, shown, missingSettings, options }: StoredPort): Record<string, unknown> {
  const secrets = [...shown.secretsSet.map((path) => `settings.${path}`), ...(missingSettings ?? [])];
  return { id, type, settings: withMaskedSecrets(type, shown.settings, secrets), ...options };
}

export const exportPorts: Handler<'exportPorts'> = async ({ store }, { ids }) => {
  if (ids) {
    const named = await loadPorts(store.read, [...new Set(ids)]);
    const found = new Set(named.map(({ id }) => id));
    const unknown = ids.find((id) => !found.has(id));
    if (unknown) throw portNotFound(unknown);
    return { ports: named.map(exported) };
  }
  const ports = [];
  for await (const slice of allPorts(store.read)) {
    // Sample ports lead to a partner that exists only here.
    ports.push(...slice.filter(({ isSample }) => !isSample).map(exported));
    await nextTurn();
  }
  return { ports };
};
