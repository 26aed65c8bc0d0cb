import * as z from 'zod';
import type { Scope } from './scope';

/** Each can do all that those before it can, except that a viewer cannot upload. */
export const roles = ['uploader', 'viewer', 'operator', 'admin'] as const;
export const roleSchema = z.enum(roles);
export type Role = z.infer<typeof roleSchema>;

/** Who calls an operation. `name` is an email address or a token's name. */
export type Actor = {
  kind: 'user' | 'token' | 'command-line';
  id: string;
  name: string;
  role: Role;
  /** Absent for one who may reach every port. */
  scope?: Scope;
  /** A user who has only ever come by single sign-on. */
  lacksPassword?: true;
};

/** Who or what did something, as records keep it. */
export const agentSchema = z.object({
  kind: z.enum(['user', 'token', 'command-line', 'visitor', 'automation', 'port', 'link', 'partner']),
  name: z.string(),
});
export type Agent = z.infer<typeof agentSchema>;

export const automationAgent: Agent = { kind: 'automation', name: '' };

export function agentOf({ kind, name }: Actor): Agent {
  return { kind, name };
}

export function hasRole(actor: Pick<Actor, 'role'>, needed: Role): boolean {
  return roles.indexOf(actor.role) >= roles.indexOf(needed);
}
