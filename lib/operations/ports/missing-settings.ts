import type { StoredPort } from '@/db/ports/load';
import { Problem } from '@/lib/model/problem';

export function refuseMissingSettings({ id, missingSettings }: StoredPort): void {
  if (missingSettings)
    throw new Problem('conflict', 'port-missing-settings', { id, fields: missingSettings.join(', ') });
}
