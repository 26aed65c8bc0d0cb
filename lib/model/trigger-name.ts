import * as z from 'zod';
import { fileNameSchema } from './file-name';
import { fieldProblem } from './problem';

const placeholder = /\{\s*(name|stem)\s*\}/i;

/** A name such as `{name}.done` or `{stem}.ok`. Empty is no trigger. */
export const triggerSchema = (): z.ZodDefault<z.ZodString> =>
  z
    .string()
    .trim()
    .max(100)
    .overwrite((text) => text.replace(placeholder, (_, word) => `{${word.toLowerCase()}}`))
    .refine((text) => text === '' || isTriggerTemplate(text), fieldProblem('trigger-name'))
    .default('');

function isTriggerTemplate(text: string): boolean {
  const rest = text.replace(placeholder, '');
  return rest !== text && rest !== '' && !/[{}]/.test(rest) && fileNameSchema.safeParse(`a${rest}`).success;
}

export function triggerNameOf(template: string, name: string): string {
  const stem = name.replace(/(?<=.)\.[^.]*$/s, '');
  return template.replace(placeholder, (_, word) => (word === 'name' ? name : stem));
}

/** Whether a name is some file's trigger, in any letter case. */
export function triggerFilter(template: string): (name: string) => boolean {
  const [before = '', , after = ''] = template.toLowerCase().split(placeholder);
  return (name) =>
    name.length > before.length + after.length &&
    name.toLowerCase().startsWith(before) &&
    name.toLowerCase().endsWith(after);
}
