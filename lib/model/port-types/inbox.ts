import * as z from 'zod';
import { definePortType } from './definition';
import { field } from './field';
import { fileMask } from './folder-like';

const fields = z.strictObject({
  fileMask: field(fileMask(), { group: 'limits', placeholder: '*.pdf, *.xml' }),
  /** The global limit holds too. */
  maxFileBytes: field(z.int().min(1).nullable().default(null), { group: 'limits' }),
});

export type InboxSettings = z.infer<typeof fields>;

export const inbox = definePortType({
  fields,
  schema: fields,
  defaultConcurrency: 1,
  receiveLabel: 'receive',
  acceptsIncoming: true,
  host: () => '',
  stages: () => [],
  canSend: () => false,
  canReceive: () => false,
});
