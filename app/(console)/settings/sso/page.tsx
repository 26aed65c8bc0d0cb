import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { AdminsOnly } from '@/components/access/admins-only';
import { SingleSignOn } from '@/components/access/single-sign-on';

export const generateMetadata = titled(({ settings }) => settings.tabs.sso);

export default async function Page(): Promise<ReactNode> {
  await requireLogin('/settings/sso');
  return (
    <AdminsOnly>
      <SingleSignOn />
    </AdminsOnly>
  );
}
