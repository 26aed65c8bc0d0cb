import { type Declared, declaredFields, holderOf, type Settings, valueAt } from './declared';
import type { FieldTraits } from './field';
import { hiddenPartsOf, mapHiddenParts, mask, maskedUrl, plainHeaders } from './hidden-parts';
import type { PortType } from './index';
import { originOf } from './web-address';

type Headers = Record<string, string>;

function mapHeaders(headers: Headers, change: (name: string, value: string) => string): Headers {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, change(name, value)]));
}

/** What may be shown of valid settings, and which secrets are set. */
export function withoutSecrets(type: PortType, settings: Settings): { settings: Settings; secretsSet: string[] } {
  const shown = structuredClone(settings);
  const secretsSet: string[] = [];
  for (const { path, traits } of declaredFields(type, settings)) {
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

/** Each value that may read back as a mask or not at all, by dotted path. Each header has a path of its own. */
export function hiddenValuesOf(type: PortType, settings: Settings): Map<string, unknown> {
  return new Map(
    declaredFields(type, settings).flatMap(({ path, traits }): [string, unknown][] => {
      const value = valueAt(settings, path);
      if (traits.control === 'headers')
        return Object.entries(value as Headers).map(([name, text]) => [[...path, name].join('.'), text]);
      return value && (traits.secret || traits.control === 'url') ? [[path.join('.'), value]] : [];
    }),
  );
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
  // With fewer keys in the path than were saved, nothing tells which of them a mask stands for.
  const keysInPath = hiddenPartsOf(value as string).filter(([place]) => place === '/').length;
  if (keysInPath < (byPlace.get('/')?.length ?? 0)) byPlace.delete('/');
  return mapHiddenParts(value as string, (place, text) => {
    const savedText = byPlace.get(place)?.shift();
    return text === mask ? keep(savedText) : text;
  });
}

const proxyAddress = (proxy: unknown): string => String(proxy).replace(/\/\/.*@/, '//');

/** The destinations that lead somewhere new. A port's send and receive URLs share their login, and so their origins. */
function movedFields(declared: Declared[], typed: Settings, saved: Settings | undefined): Declared[] {
  const destinations = declared.filter(({ traits }) => traits.destination);
  return destinations.filter(({ path, traits }) => {
    const value = valueAt(typed, path);
    if (value === '') return false;
    if (traits.destination === 'proxy')
      return value !== 'none' && proxyAddress(value) !== proxyAddress(valueAt(saved, path));
    if (traits.control !== 'url') return value !== valueAt(saved, path);
    const siblings = destinations.filter(
      (other) => other.traits.destination === true && other.path.length === path.length,
    );
    return !siblings.some((other) => originOf(String(valueAt(saved, other.path))) === originOf(value as string));
  });
}

/** Why a secret could not be put back. It is a key of the `fields` catalogue. */
type Loss = 'secret-masked' | 'secret-again';

/**
 * Puts the saved secrets back into valid settings that were made from the shown ones and a patch. A secret is never
 * kept for a new destination, or for a link that is no longer encrypted. One that is `lost` is left empty, or in a URL
 * or header, as its mask.
 */
export function withSavedSecrets(
  type: PortType,
  typed: Settings,
  patch: Settings,
  saved: Settings | undefined,
): { settings: Settings; lost: Record<string, Loss> } {
  const settings = structuredClone(typed);
  const declared = declaredFields(type, typed);
  const moved = movedFields(declared, typed, saved);
  const isExposed = moved.length > 0 || (typed.tls === 'none' && saved?.tls !== 'none');
  const lost: Record<string, Loss> = {};
  for (const field of declared) {
    const { path, traits } = field;
    const [holder, name] = holderOf(settings, path);
    const savedValue = valueAt(saved, path);
    const isLeftOut = traits.secret && holder[name] === '' && valueAt(patch, path) === undefined;
    // A URL's own secret goes only to that URL.
    const mayKeep = traits.neverSent || !(traits.control === 'url' ? moved.includes(field) : isExposed);
    holder[name] = unmasked(traits, isLeftOut && savedValue ? mask : holder[name], savedValue, (secret) => {
      if (secret === mask || (secret && mayKeep)) return secret;
      if (secret === '' && !traits.secret) return '';
      lost[path.join('.')] = secret ? 'secret-again' : 'secret-masked';
      return traits.secret ? '' : mask;
    });
  }
  return { settings, lost };
}
