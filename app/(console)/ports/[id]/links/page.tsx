import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { UploadLinks } from '@/components/inbox/upload-links';
import { portPath } from '@/components/ui/port-link';
import { type PortRoute, portIdOf, titledTab } from '../port-route';

export const generateMetadata = titledTab('links');

export default async function Page(route: PortRoute): Promise<ReactNode> {
  await requireLogin(portPath(await portIdOf(route), 'links'));
  return <UploadLinks />;
}
