import * as z from 'zod';
import { fieldProblem } from '../problem';
import { definePortType, directionsByPath } from './definition';
import { checkMovePath, folderLikeFields, nameEncodingField } from './folder-like';

const fields = z.strictObject({ ...folderLikeFields, nameEncoding: nameEncodingField });
export type FolderSettings = z.infer<typeof fields>;

/** A relative path would change its meaning with the folder that the server is started in. */
const isFullOrEmpty = (path: string): boolean => /^(?:$|\/|[a-z]:[\\/]|\\\\)/i.test(path);

const pathNames = ['sendPath', 'receivePath', 'movePath'] as const;

function checkPaths(settings: FolderSettings, context: z.RefinementCtx): void {
  for (const name of pathNames) {
    if (!isFullOrEmpty(settings[name]))
      context.addIssue({ code: 'custom', path: [name], ...fieldProblem('path-relative') });
  }
}

export const folder = definePortType({
  fields,
  schema: fields.superRefine(checkPaths).superRefine(checkMovePath),
  defaultConcurrency: 64,
  receiveLabel: 'receive',
  host: () => '',
  folderRoot: () => [],
  stages: () => ['folder'],
  adminSettings: [...pathNames],
  ...directionsByPath,
});
