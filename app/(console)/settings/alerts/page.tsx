import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { AdminsOnly } from '@/components/access/admins-only';
import { AlertChannels } from '@/components/settings/alert-channels';

export const generateMetadata = titled(({ settings }) => settings.tabs.alerts);

export default async function Page(): Promise<ReactNode> {
  await requireLogin('/settings/alerts');
  return (
    <AdminsOnly>
      <AlertChannels />
    </AdminsOnly>
  );
}
