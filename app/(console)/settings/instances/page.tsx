import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { Instances } from '@/components/settings/instances';

export const generateMetadata = titled(({ settings }) => settings.tabs.instances);

export default async function Page(): Promise<ReactNode> {
  await requireLogin('/settings/instances');
  return <Instances />;
}
