import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { Dashboard } from '@/components/dashboard/dashboard';

export const generateMetadata = titled(({ shell }) => shell.nav.dashboard);

export default async function Page(): Promise<ReactNode> {
  await requireLogin();
  return <Dashboard />;
}
