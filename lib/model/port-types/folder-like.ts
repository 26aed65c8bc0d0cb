import * as z from 'zod';
import { limits } from '../limits';
import { nameEncodingSchema } from '../name-encoding';
import { fieldProblem } from '../problem';
import { triggerSchema } from '../trigger-name';
import { field } from './field';
import { choice, folderPath } from './pasted';

export const fileMask = (): z.ZodDefault<z.ZodString> => z.string().trim().min(1).max(500).default('*');

/** The settings of every type that keeps files under names: all but HTTP. */
export const folderLikeFields = {
  sendPath: field(folderPath(), { group: 'send' }),
  ifExists: field(choice(['fail', 'overwrite', 'rename']).default('fail'), { group: 'send' }),
  sendTrigger: field(triggerSchema(), { group: 'send', advanced: true, placeholder: '{name}.done' }),
  receivePath: field(folderPath(), { group: 'receive' }),
  fileMask: field(fileMask(), { group: 'receive', placeholder: '*.edi, *.xml' }),
  afterReceive: field(choice(['keep', 'delete', 'move']).default('keep'), { group: 'receive' }),
  movePath: field(folderPath(), { group: 'receive', shownWhen: { name: 'afterReceive', value: 'move' } }),
  subfolders: field(z.boolean().default(false), { group: 'receive', advanced: true }),
  receiveTrigger: field(triggerSchema(), { group: 'receive', advanced: true, placeholder: '{name}.done' }),
  settleSeconds: field(z.int().min(0).max(limits.timeoutSeconds).default(5), { group: 'receive', advanced: true }),
};

export function checkMovePath(
  { afterReceive, movePath, receivePath }: { afterReceive: string; movePath: string; receivePath: string },
  context: z.RefinementCtx,
): void {
  if (afterReceive !== 'move') return;
  const code = movePath === '' ? 'required' : movePath === receivePath ? 'move-to-source' : null;
  if (code) context.addIssue({ code: 'custom', path: ['movePath'], ...fieldProblem(code) });
}

export const nameEncodingField = field(nameEncodingSchema.default('utf-8'), { group: 'send', advanced: true });

/** Off writes straight to the final name, for servers that forbid renames. */
export const temporaryNameField = field(z.boolean().default(true), { group: 'send', advanced: true });
