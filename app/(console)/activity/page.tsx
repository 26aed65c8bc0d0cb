import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { Activity } from '@/components/activity/activity';

export const generateMetadata = titled(({ shell }) => shell.nav.activity);

export default async function Page(): Promise<ReactNode> {
  await requireLogin('/activity');
  return <Activity />;
}
