import { catalogues } from '@/lib/i18n/catalogues';
import type { ImportField } from '@/lib/model/import-fields';

type Labels = { label?: string; options?: Record<string, string> };

/** Equal for `sendPath`, `Send Path` and `SEND_PATH`. */
export const wordKeyOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** What the console calls a field and its choices, in each language. */
export function labelsOf({ name }: ImportField): Labels[] {
  const key = name
    .replace(/\.type$/, '')
    .split('.')
    .at(-1) as string;
  return Object.values(catalogues).flatMap(({ portFields }) => (portFields as Record<string, Labels>)[key] ?? []);
}
