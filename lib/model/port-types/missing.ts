import { type Declared, declaredFields, holderOf, type Settings, valueAt } from './declared';
import { hiddenPartsOf, mask } from './hidden-parts';
import type { PortType } from './index';

const pathOf = ({ path }: Declared): string => `settings.${path.join('.')}`;

/** A passphrase is never missing by itself: its key cannot be saved without it. */
function credentialsOf(type: PortType, settings: Settings): Declared[] {
  return declaredFields(type, settings).filter(
    ({ path, traits }) => traits.secret && !/passphrase$/i.test(path.join()),
  );
}

const isLogin = ({ traits }: Declared): boolean => traits.group === 'login';

/** The secret that a login lacks, if it has none at all. Anonymous FTP and a public bucket need none. */
export function lackingSecret(type: PortType, settings: Settings): string | undefined {
  if (type === 'ftp' && /^(?:anonymous|ftp|)$/i.test(settings.username as string)) return undefined;
  if (settings.accessKeyId === '' || settings.sshKey) return undefined;
  const logins = credentialsOf(type, settings).filter(isLogin);
  return logins.some(({ path }) => valueAt(settings, path)) ? undefined : logins.map(pathOf)[0];
}

function holdsMask({ path, traits }: Declared, settings: Settings): boolean {
  const value = valueAt(settings, path);
  if (traits.control === 'headers') return Object.values(value as Settings).includes(mask);
  return traits.control === 'url' && hiddenPartsOf(value as string).some(([, part]) => part === mask);
}

/** The URLs and headers that still hold a mask, and those of the `expected` secrets that are not set. */
export function missingSettings(type: PortType, settings: Settings, expected: string[]): string[] {
  const masked = declaredFields(type, settings).filter((field) => holdsMask(field, settings));
  const unset = credentialsOf(type, settings).filter(
    (field) => expected.includes(pathOf(field)) && !valueAt(settings, field.path),
  );
  return [...masked, ...unset].map(pathOf);
}

/** The missing secrets that a patch leaves open. It settles one by naming it, even as empty, or by another way to log in. */
export function stillExpected(type: PortType, settings: Settings, patch: Settings, missing: string[]): string[] {
  const credentials = credentialsOf(type, settings);
  const isNamed = ({ path }: Declared): boolean => ![undefined, mask].includes(valueAt(patch, path) as string);
  const hasOtherLogin = credentials.some(
    (field) => isLogin(field) && isNamed(field) && valueAt(settings, field.path) && !missing.includes(pathOf(field)),
  );
  return credentials
    .filter((field) => missing.includes(pathOf(field)) && !isNamed(field) && !(hasOtherLogin && isLogin(field)))
    .map(pathOf);
}

/** The shown settings with a mask for each secret at `paths`, so that an import knows what it lacks. */
export function withMaskedSecrets(type: PortType, shown: Settings, paths: string[]): Settings {
  const settings = structuredClone(shown);
  for (const field of declaredFields(type, shown)) {
    const [holder, name] = holderOf(settings, field.path);
    if (field.traits.secret && paths.includes(pathOf(field))) holder[name] = mask;
  }
  return settings;
}
