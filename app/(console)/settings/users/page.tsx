import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { AdminsOnly } from '@/components/access/admins-only';
import { Users } from '@/components/access/users';

export const generateMetadata = titled(({ settings }) => settings.tabs.users);

export default async function Page(): Promise<ReactNode> {
  await requireLogin('/settings/users');
  return (
    <AdminsOnly>
      <Users />
    </AdminsOnly>
  );
}
