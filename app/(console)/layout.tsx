import type { ReactNode } from 'react';
import { currentCaller } from '@/app/call-operation';
import { UploaderConsole } from '@/components/access/uploader-console';
import { Shell } from '@/components/shell/shell';

export default async function ConsoleLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { actor } = await currentCaller();
  if (actor?.role === 'uploader') return <UploaderConsole user={actor} />;
  // Without a login the page redirects, as only it knows the address to come back to.
  return actor ? <Shell user={actor}>{children}</Shell> : children;
}
