import type { ReactNode } from 'react';
import { currentCaller } from '@/app/call-operation';
import { SettingsHeader } from '@/components/settings/settings-header';

export default async function SettingsLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { actor } = await currentCaller();
  return (
    <>
      {actor && <SettingsHeader />}
      {children}
    </>
  );
}
