import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { PortHistory } from '@/components/ports/port-history';
import { portPath } from '@/components/ui/port-link';
import { type PortRoute, portIdOf, titledTab } from '../port-route';

export const generateMetadata = titledTab('history');

export default async function Page(route: PortRoute): Promise<ReactNode> {
  await requireLogin(portPath(await portIdOf(route), 'history'));
  return <PortHistory />;
}
