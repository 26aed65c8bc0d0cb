import { type ImportField, importFieldsOf } from '@/lib/model/import-fields';
import { type PortType, portTypeSchema } from '@/lib/model/port-types';
import { valueAt } from '@/lib/model/port-types/declared';
import { isFields } from '../merge';
import { labelsOf, wordKeyOf } from './labels';

/** Excel writes TRUE and FALSE in its own language. */
const yes = /^(?:true|yes|y|on|1|是|wahr|ja|vrai|oui|verdadero|vero|waar)$/i;
const no = /^(?:false|no|n|off|0|否|falsch|nein|faux|non|falso|onwaar)$/i;

export function portTypeOf(typed: unknown): PortType | undefined {
  const key = typeof typed === 'string' && wordKeyOf(typed);
  return portTypeSchema.options.find((type) => type === key);
}

function choiceOf(field: ImportField, text: string): string | undefined {
  if (field.options?.includes(text)) return text;
  const key = wordKeyOf(text);
  const spellingsOf = (option: string): string[] => [
    option,
    ...labelsOf(field).flatMap(({ options }) => options?.[option] ?? []),
  ];
  return field.options?.find((option) => spellingsOf(option).some((spelling) => wordKeyOf(spelling) === key));
}

/** A number, switch or choice that was written as text. Text that does not fit stays, for validation to report. */
export function typedValue(field: ImportField, text: string): unknown {
  if (field.options) return choiceOf(field, text) ?? text;
  if (field.kind === 'boolean') return yes.test(text.trim()) || (no.test(text.trim()) ? false : text);
  if (field.kind !== 'number') return text;
  // Three digits after a point or comma may be thousands or a fraction, so they are not read.
  const digits = /^([+-]?\d+)(?:[.,]0{1,2})?$/.exec(
    text
      .normalize('NFKC')
      .trim()
      .replace(/(?<=\d)[ '’](?=\d{3})/g, ''),
  );
  return digits ? Number(digits[1]) : text;
}

/** Puts `"SFTP"`, `"22"` and the like right, in place, in an entry of a JSON file. */
export function typeValuesIn(entry: unknown): void {
  if (!isFields(entry)) return;
  for (const field of importFieldsOf(portTypeOf(entry.type))) {
    const holder = valueAt(entry, field.path.slice(0, -1));
    const name = field.path.at(-1) as string;
    if (isFields(holder) && typeof holder[name] === 'string') holder[name] = typedValue(field, holder[name]);
  }
}
