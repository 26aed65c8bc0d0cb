import { readSettings, writeSettings } from '@/db/facts';
import { appendAudit } from '@/db/records/append';
import { noteIfLowered } from '@/db/retention/grace';
import { maskedUrl } from '@/lib/model/port-types/hidden-parts';
import type { SettingsSection } from '@/lib/model/settings';
import type { Handler } from '../context';
import { resumeUnconnectedPorts, saveProxy } from './save-proxy';

export const saveSettings: Handler<'saveSettings'> = ({ store, by }, { proxy, proxyBypass, ...typed }) =>
  store.write(async (tx) => {
    const before = await readSettings(tx);
    const settings = structuredClone(before);
    const changes: string[] = [];
    for (const [group, values = {}] of Object.entries(typed)) {
      const saved: Record<string, unknown> = settings[group as SettingsSection];
      for (const [name, value] of Object.entries(values)) {
        if (value === undefined || value === saved[name]) continue;
        changes.push(`${group}.${name} ${saved[name]} → ${value}`);
        saved[name] = value;
      }
    }
    const otherChanges = changes.length;
    const typedProxy = proxy === 'none' || proxy === null ? '' : proxy;
    if (typedProxy !== undefined && (await saveProxy(tx, store.vault, typedProxy))) {
      settings.proxy = maskedUrl(typedProxy);
      changes.push(`proxy ${before.proxy} → ${settings.proxy}`);
    }
    if (proxyBypass !== undefined && proxyBypass !== before.proxyBypass) {
      settings.proxyBypass = proxyBypass;
      changes.push(`proxyBypass ${before.proxyBypass} → ${proxyBypass}`);
    }
    if (changes.length > otherChanges && (before.proxy || settings.proxy))
      await resumeUnconnectedPorts(tx, store.vault, by);
    if (changes.length > 0) {
      await writeSettings(tx, settings);
      await noteIfLowered(tx, before.retention, settings.retention);
      await appendAudit(tx, by, 'settings-saved', null, { changes: changes.join(', ') });
    }
    return settings;
  });
