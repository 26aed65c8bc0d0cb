import { z } from 'zod';
import { limits } from '../limits';
import { field } from './field';
import { choice, folderPath } from './pasted';

/** The settings of every type that keeps files under names: all but HTTP. */
export const folderLikeFields = {
  sendPath: field(folderPath(), { group: 'send' }),
  ifExists: field(choice(['fail', 'overwrite', 'rename']).default('fail'), { group: 'send' }),
  receivePath: field(folderPath(), { group: 'receive' }),
  fileMask: field(z.string().trim().min(1).max(500).default('*'), { group: 'receive', placeholder: '*.edi, *.xml' }),
  afterReceive: field(choice(['keep', 'delete']).default('keep'), { group: 'receive' }),
  settleSeconds: field(z.int().min(0).max(limits.timeoutSeconds).default(5), { group: 'receive', advanced: true }),
};

/** Off writes straight to the final name, for servers that forbid renames. */
export const temporaryNameField = field(z.boolean().default(true), { group: 'send', advanced: true });
