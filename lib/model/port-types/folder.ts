import { z } from 'zod';
import { definePortType, directionsByPath } from './definition';
import { folderLikeFields } from './folder-like';

const fields = z.strictObject(folderLikeFields);
export type FolderSettings = z.infer<typeof fields>;

export const folder = definePortType({
  fields,
  schema: fields,
  defaultConcurrency: 16,
  receiveLabel: 'receive',
  host: () => '',
  ...directionsByPath,
});
