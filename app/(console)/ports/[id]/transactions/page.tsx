import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { PortTransactions } from '@/components/files/port-transactions';
import { portPath } from '@/components/ui/port-link';
import { type PortRoute, portIdOf, titledTab } from '../port-route';

export const generateMetadata = titledTab('transactions');

export default async function Page(route: PortRoute): Promise<ReactNode> {
  await requireLogin(portPath(await portIdOf(route), 'transactions'));
  return <PortTransactions />;
}
