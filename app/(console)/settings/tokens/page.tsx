import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { AdminsOnly } from '@/components/access/admins-only';
import { Tokens } from '@/components/access/tokens';

export const generateMetadata = titled(({ settings }) => settings.tabs.tokens);

export default async function Page(): Promise<ReactNode> {
  await requireLogin('/settings/tokens');
  return (
    <AdminsOnly>
      <Tokens />
    </AdminsOnly>
  );
}
