import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { OwnPassword } from '@/components/access/own-password';

export const generateMetadata = titled(({ settings }) => settings.tabs.account);

export default async function Page(): Promise<ReactNode> {
  await requireLogin('/settings/account');
  return <OwnPassword />;
}
