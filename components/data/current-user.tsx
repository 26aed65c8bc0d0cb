'use client';

import { createContext, type ReactNode, use } from 'react';
import { type Actor, hasRole, type Role } from '@/lib/model/actor';

const UserContext = createContext<Actor | null>(null);

export function UserProvider({ user, children }: { user: Actor; children: ReactNode }): ReactNode {
  return <UserContext value={user}>{children}</UserContext>;
}

export function useCurrentUser(): Actor {
  const user = use(UserContext);
  if (!user) throw new Error('Only pages behind the login have a user.');
  return user;
}

/** For hiding what the user cannot do. The operations make the check that counts. */
export function useHasRole(role: Role): boolean {
  return hasRole(useCurrentUser(), role);
}
