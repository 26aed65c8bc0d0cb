import { z } from 'zod';
import { fieldProblem } from '../problem';
import { definePortType, directionsByPath } from './definition';
import { folderLikeFields } from './folder-like';

const fields = z.strictObject(folderLikeFields);
export type FolderSettings = z.infer<typeof fields>;

/** A relative path would change its meaning with the folder that the server is started in. */
const isFullOrEmpty = (path: string): boolean => /^(?:$|\/|[a-z]:[\\/]|\\\\)/i.test(path);

export const folder = definePortType({
  fields,
  schema: fields
    .refine(({ sendPath }) => isFullOrEmpty(sendPath), { ...fieldProblem('path-relative'), path: ['sendPath'] })
    .refine(({ receivePath }) => isFullOrEmpty(receivePath), {
      ...fieldProblem('path-relative'),
      path: ['receivePath'],
    }),
  defaultConcurrency: 64,
  receiveLabel: 'receive',
  host: () => '',
  folderRoot: () => [],
  stages: () => ['folder'],
  adminSettings: ['sendPath', 'receivePath'],
  ...directionsByPath,
});
