import * as z from 'zod';

/** Free text on one line. Empty is no partner. */
export const partnerSchema = z
  .string()
  .overwrite((text) => text.replace(/[\p{Cc}\s]+/gu, ' '))
  .trim()
  .normalize('NFC')
  .max(200);

/** Names that differ only in letter case are one partner. Compare and group by this. */
export const partnerKeyOf = (partner: string): string => partner.toLowerCase();

/** Most important first. */
export const priorities = ['critical', 'normal', 'low'] as const;
export const prioritySchema = z.enum(priorities);
export type Priority = z.infer<typeof prioritySchema>;
