import { readSettings, writeSettings } from '@/db/facts';
import { appendAudit } from '@/db/records/append';
import { noteIfLowered } from '@/db/retention/grace';
import type { GlobalSettings } from '@/lib/model/settings';
import type { Handler } from '../context';

export const saveSettings: Handler<'saveSettings'> = ({ store, by }, typed) =>
  store.write(async (tx) => {
    const before = await readSettings(tx);
    const settings = structuredClone(before);
    const changes: string[] = [];
    for (const [group, values = {}] of Object.entries(typed)) {
      const saved: Record<string, unknown> = settings[group as keyof GlobalSettings];
      for (const [name, value] of Object.entries(values)) {
        if (value === undefined || value === saved[name]) continue;
        changes.push(`${group}.${name} ${saved[name]} → ${value}`);
        saved[name] = value;
      }
    }
    if (changes.length > 0) {
      await writeSettings(tx, settings);
      await noteIfLowered(tx, before.retention, settings.retention);
      await appendAudit(tx, by, 'settings-saved', null, { changes: changes.join(', ') });
    }
    return settings;
  });
