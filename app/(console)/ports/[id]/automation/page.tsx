import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { PortAutomation } from '@/components/automation/port-automation';
import { portPath } from '@/components/ui/port-link';
import { type PortRoute, portIdOf, titledTab } from '../port-route';

export const generateMetadata = titledTab('automation');

export default async function Page(route: PortRoute): Promise<ReactNode> {
  await requireLogin(portPath(await portIdOf(route), 'automation'));
  return <PortAutomation />;
}
