import * as z from 'zod';
import { partnerKeyOf, partnerSchema } from './partner';
import { portIdSchema } from './port';

/** The ports that a user or token is limited to: those with these ids, and those of these partners. */
export type Scope = { ports: string[]; partners: string[] };

const maxNames = 1000;

/** Without either there is no limit. Empty lists are refused, since a script's list may come up empty by mistake. */
export const scopeFields = {
  ports: z.array(portIdSchema).max(maxNames).nullish(),
  partners: z.array(partnerSchema.min(1)).max(maxNames).nullish(),
};
export type ScopeFields = { ports?: string[] | null; partners?: string[] | null };

export function hasPartner({ partners }: Scope, partner: string): boolean {
  return partners.some((name) => partnerKeyOf(name) === partnerKeyOf(partner));
}
