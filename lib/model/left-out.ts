import * as z from 'zod';

/** Why something in a source's listing is not received. Those that need a person come first. */
export const leftOutReasons = [
  'listing-cut',
  'listing-unreadable',
  'folder-unreadable',
  'name-encoding',
  'name-unsafe',
  'still-changing',
  'claimed',
  'no-trigger',
  'lone-trigger',
  'unsettled',
  'unfinished',
  'not-a-file',
  'subfolder',
  'skipped',
] as const;
export type LeftOutReason = (typeof leftOutReasons)[number];

const leftOutEntrySchema = z.object({ name: z.string(), reason: z.enum(leftOutReasons) });
export type LeftOutEntry = z.infer<typeof leftOutEntrySchema>;

/** What the last listing held that was not received, and did not fail either. */
export const leftOutSchema = z.object({ count: z.number(), examples: z.array(leftOutEntrySchema) });
export type LeftOut = z.infer<typeof leftOutSchema>;

/** These do not pass by themselves, and so get a warning in the log. */
export function needsAttention(reason: LeftOutReason): boolean {
  return leftOutReasons.indexOf(reason) <= leftOutReasons.indexOf('still-changing');
}
