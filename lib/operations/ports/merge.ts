import type { PortOptions } from '@/lib/model/port';

type Fields = Record<string, unknown>;

export type PortPatch = Partial<Record<'settings' | 'automation' | 'backoffPolicy' | 'alertLimits', Fields>> &
  Partial<Record<'description' | 'contact' | 'partner' | 'priority', string | null>> & {
    pgp?: Fields | null;
    deadlines?: Fields[] | null;
  };

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Field by field. Null unsets one, so that its default holds. */
function merged(saved: Fields = {}, patch: Fields = {}): Fields {
  const entries = [...Object.entries(saved), ...Object.entries(patch).filter(([, value]) => value !== undefined)];
  return Object.fromEntries([...new Map(entries)].filter(([, value]) => value !== null));
}

export function mergedSettings(saved: Fields = {}, patch: Fields = {}): Fields {
  const settings = merged(saved, patch);
  const { auth } = patch;
  if (!isFields(auth)) return settings;
  const savedAuth = saved.auth as Fields | undefined;
  const isSameWay = (auth.type ?? savedAuth?.type) === savedAuth?.type;
  return { ...settings, auth: merged(isSameWay ? savedAuth : {}, auth) };
}

/** The options that a patch replaces whole. */
function wholeValuesOf({ description, contact, partner, priority, deadlines }: PortPatch = {}): Fields {
  return { description, contact, partner, priority, deadlines };
}

export function mergedOptions(saved: PortOptions | undefined, patch: PortPatch): Fields {
  const { pgp } = patch;
  return {
    ...merged(wholeValuesOf(saved), wholeValuesOf(patch)),
    automation: merged(saved?.automation, patch.automation),
    backoffPolicy: merged(saved?.backoffPolicy, patch.backoffPolicy),
    alertLimits: merged(saved?.alertLimits, patch.alertLimits),
    ...(pgp !== null && (pgp ?? saved?.pgp) && { pgp: merged(saved?.pgp, pgp) }),
  };
}
