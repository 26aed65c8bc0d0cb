import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { PortSettings } from '@/components/ports/port-settings';
import { portPath } from '@/components/ui/port-link';
import { type PortRoute, portIdOf, titledTab } from '../port-route';

export const generateMetadata = titledTab('settings');

export default async function Page(route: PortRoute): Promise<ReactNode> {
  await requireLogin(portPath(await portIdOf(route), 'settings'));
  return <PortSettings />;
}
