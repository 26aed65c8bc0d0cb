import type { ReactNode } from 'react';
import { currentCaller } from '@/app/call-operation';
import { PortFrame } from '@/components/ports/port-frame';
import { type PortRoute, portIdOf } from './port-route';

export default async function PortLayout({
  children,
  ...route
}: PortRoute & { children: ReactNode }): Promise<ReactNode> {
  // Without a login the page redirects, and the frame has no user to be shown to.
  if (!(await currentCaller()).actor) return children;
  return <PortFrame id={await portIdOf(route)}>{children}</PortFrame>;
}
