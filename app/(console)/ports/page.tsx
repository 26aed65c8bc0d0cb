import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { NewPort } from '@/components/ports/new-port';
import { PortList } from '@/components/ports/port-list';
import { hasRole } from '@/lib/model/actor';

export const generateMetadata = titled(({ ports }) => ports.title);

/** The form for a new port is `?new=1`, since any path below this one could be a port's id. */
export default async function Page({ searchParams }: { searchParams: Promise<{ new?: string }> }): Promise<ReactNode> {
  const user = await requireLogin('/ports');
  return (await searchParams).new && hasRole(user, 'operator') ? <NewPort /> : <PortList />;
}
