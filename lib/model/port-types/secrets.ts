import { z } from 'zod';
import type { Phrase } from '../problem';
import { type FieldTraits, fieldTraits } from './field';
import { hiddenPartsOf, mapHiddenParts, mask, maskedUrl, plainHeaders } from './hidden-parts';
import { definitionOf, type PortType } from './index';

export type Settings = Record<string, unknown>;
type Headers = Record<string, string>;
type Declared = { path: string[]; traits: FieldTraits };

function valueAt(settings: unknown, path: string[]): unknown {
  return path.reduce((branch, name) => (branch as Settings | null | undefined)?.[name], settings);
}

function holderOf(settings: Settings, path: string[]): [Settings, string] {
  return [valueAt(settings, path.slice(0, -1)) as Settings, path.at(-1) as string];
}

/** Every field of these settings, with those of the variant that is chosen, such as `auth.token`. */
function declaredIn(object: z.ZodObject, settings: Settings, parent: string[] = []): Declared[] {
  return Object.entries<z.ZodType>(object.shape).flatMap(([name, schema]) => {
    const path = [...parent, name];
    const inner = schema instanceof z.ZodDefault ? schema.unwrap() : schema;
    if (inner instanceof z.ZodDiscriminatedUnion) {
      const chosen = settings[name] as Settings;
      const variant = (inner.options as z.ZodObject[]).find(({ shape }) => shape.type.value === chosen.type);
      return declaredIn(variant as z.ZodObject, chosen, path);
    }
    const traits = fieldTraits.get(schema);
    return traits ? [{ path, traits }] : [];
  });
}

function mapHeaders(headers: Headers, change: (name: string, value: string) => string): Headers {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, change(name, value)]));
}

/** What may be shown of valid settings, and which secrets are set. */
export function withoutSecrets(type: PortType, settings: Settings): { settings: Settings; secretsSet: string[] } {
  const shown = structuredClone(settings);
  const secretsSet: string[] = [];
  for (const { path, traits } of declaredIn(definitionOf(type).fields, settings)) {
    const [holder, name] = holderOf(shown, path);
    if (traits.secret) {
      if (holder[name]) secretsSet.push(path.join('.'));
      delete holder[name];
    } else if (traits.control === 'headers') {
      holder[name] = mapHeaders(holder[name] as Headers, (header, value) =>
        value === '' || plainHeaders.test(header) ? value : mask,
      );
    } else if (traits.control === 'url') {
      holder[name] = maskedUrl(holder[name] as string);
    }
  }
  return { settings: shown, secretsSet };
}

/** The port has no way to prove who it is, though its type usually needs one. */
export function lacksSecret(type: PortType, settings: Settings): boolean {
  const logins = declaredIn(definitionOf(type).fields, settings).filter(
    ({ traits }) => traits.secret && traits.group === 'login',
  );
  return logins.length > 0 && !logins.some(({ path }) => valueAt(settings, path));
}

/** Fills the masks in one value from its saved form. `keep` is told of each, with undefined if none was saved. */
function unmasked(traits: FieldTraits, value: unknown, saved: unknown, keep: (saved?: string) => string): unknown {
  if (traits.control === 'headers') {
    const byName = new Map(Object.entries((saved ?? {}) as Headers).map(([name, text]) => [name.toLowerCase(), text]));
    return mapHeaders(value as Headers, (name, text) => (text === mask ? keep(byName.get(name.toLowerCase())) : text));
  }
  if (traits.control !== 'url') return traits.secret && value === mask ? keep(saved as string | undefined) : value;
  const byPlace = new Map<string, string[]>();
  for (const [place, text] of hiddenPartsOf((saved ?? '') as string))
    byPlace.set(place, [...(byPlace.get(place) ?? []), text]);
  return mapHiddenParts(value as string, (place, text) => {
    const savedText = byPlace.get(place)?.shift();
    return text === mask ? keep(savedText) : text;
  });
}

/**
 * Puts the saved secrets back into valid settings that were made from the shown ones and a patch. A secret is
 * never kept for a new destination, or for a link that is no longer encrypted: then its field has a problem.
 */
export function withSavedSecrets(
  type: PortType,
  typed: Settings,
  patch: Settings,
  saved: Settings | undefined,
): { settings: Settings; problems: Record<string, Phrase> } {
  const settings = structuredClone(typed);
  const declared = declaredIn(definitionOf(type).fields, typed);
  const problems: Record<string, Phrase> = {};
  const kept = new Set<Declared>();
  for (const field of declared) {
    const { path, traits } = field;
    const [holder, name] = holderOf(settings, path);
    const savedValue = valueAt(saved, path);
    const isLeftOut = traits.secret && holder[name] === '' && valueAt(patch, path) === undefined;
    holder[name] = unmasked(traits, isLeftOut && savedValue ? mask : holder[name], savedValue, (secret) => {
      if (secret === undefined) problems[path.join('.')] = { code: 'secret-masked' };
      if (secret) kept.add(field);
      return secret ?? '';
    });
  }

  const isMoved = ({ path, traits }: Declared): boolean =>
    traits.destination === true && ![valueAt(saved, path), ''].includes(valueAt(settings, path));
  const isExposed = declared.some(isMoved) || (settings.tls === 'none' && saved?.tls !== 'none');
  for (const field of kept) {
    // A URL's own secret goes only to that URL.
    if (field.traits.control === 'url' ? isMoved(field) : isExposed)
      problems[field.path.join('.')] = { code: 'secret-again' };
  }
  return { settings, problems };
}
