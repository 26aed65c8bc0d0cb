import type { Role } from '@/lib/model/actor';

export type Grant = { role: Role; ports: string[] | null; partners: string[] | null };

/** A role and scope while they are edited. Each list ends with the text in its box. */
export type GrantDraft = { role: Role; isLimited: boolean; ports: string[]; partners: string[] };

export function draftOfGrant({ role, ports, partners }: Partial<Grant> & { role: Role }): GrantDraft {
  return { role, isLimited: Boolean(ports), ports: [...(ports ?? []), ''], partners: [...(partners ?? []), ''] };
}

export const isLimited = (draft: GrantDraft): boolean =>
  draft.role === 'uploader' || (draft.isLimited && draft.role !== 'admin');

export function grantOfDraft(draft: GrantDraft): Grant {
  const listed = (names: string[]): string[] | null => (isLimited(draft) ? names.filter((name) => name.trim()) : null);
  return { role: draft.role, ports: listed(draft.ports), partners: listed(draft.partners) };
}
