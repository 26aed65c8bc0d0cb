import type { ReactNode } from 'react';
import { currentCaller } from '@/app/call-operation';
import { Shell } from '@/components/shell/shell';

export default async function ConsoleLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { actor } = await currentCaller();
  // Without a login the page redirects, as only it knows the address to come back to.
  return actor ? <Shell user={actor}>{children}</Shell> : children;
}
