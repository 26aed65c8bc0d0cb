import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { GeneralSettings } from '@/components/settings/general-settings';

export const generateMetadata = titled(({ shell }) => shell.nav.settings);

export default async function Page(): Promise<ReactNode> {
  await requireLogin('/settings');
  return <GeneralSettings />;
}
