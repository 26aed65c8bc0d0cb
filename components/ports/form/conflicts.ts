import type { PortView } from '@/lib/model/contract/port-view';
import { mask } from '@/lib/model/port-types/hidden-parts';
import { type Edits, isSameValue, valueAt } from './edits';
import { settingFieldsOf, withVariants } from './setting-fields';

/** A field that someone else changed. A secret reads as a mask, and `yours` is missing if it was not edited here. */
type Conflict = { path: string; theirs: unknown; yours?: { value: unknown } };

const headersPath = 'settings.headers';
const headersOf = (port: PortView): Edits => (port.settings.headers ?? {}) as Edits;

export function conflictsOf(before: PortView, after: PortView, edits: Edits): Conflict[] {
  const fields = withVariants(settingFieldsOf(after.type)).filter(({ path }) => path !== headersPath);
  const secrets = new Set(fields.filter(({ traits }) => traits.secret).map(({ path }) => path));

  function shown(port: PortView, path: string): unknown {
    if (!secrets.has(path)) return valueAt(port, path);
    return port.secretsSet.includes(path.replace('settings.', '')) ? mask : null;
  }

  function changed(path: string, was: unknown, theirs: unknown, yours: Conflict['yours']): Conflict[] {
    const [countBefore, countAfter] = [before, after].map((port) => port.secretChanges[path.replace('settings.', '')]);
    return isSameValue(was, theirs) && countBefore === countAfter ? [] : [{ path, theirs, yours }];
  }

  const options = (['automation', 'backoffPolicy', 'alertLimits'] as const).flatMap((part) =>
    Object.keys({ ...before[part], ...after[part] }).map((name) => `${part}.${name}`),
  );
  const settings = fields.map(({ kind, path }) => (kind === 'variant' ? `${path}.type` : path));
  const inFields = [
    ...new Set([...settings, ...options, 'description', 'contact', 'partner', 'priority', 'deadlines']),
  ].flatMap((path) => {
    const value = secrets.has(path) && edits[path] ? mask : edits[path];
    return changed(path, shown(before, path), shown(after, path), path in edits ? { value } : undefined);
  });

  const [was, theirs] = [headersOf(before), headersOf(after)];
  const mine = (edits[headersPath] ?? was) as Edits;
  const inHeaders = Object.keys({ ...was, ...theirs }).flatMap((name) =>
    changed(
      `${headersPath}.${name}`,
      was[name],
      theirs[name],
      mine[name] === was[name] ? undefined : { value: mine[name] },
    ),
  );
  return [...inFields, ...inHeaders];
}
