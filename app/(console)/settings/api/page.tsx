import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { ApiReference } from '@/components/settings/api-reference';

export const generateMetadata = titled(({ settings }) => settings.tabs.api);

export default async function Page(): Promise<ReactNode> {
  await requireLogin('/settings/api');
  return <ApiReference />;
}
