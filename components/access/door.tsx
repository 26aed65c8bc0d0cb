import type { ReactNode } from 'react';
import { Brand } from '@/components/shell/brand';
import { PreferenceMenus } from '@/components/shell/preferences';
import { Card } from '@/components/ui/card';

/** The frame of the pages that come before the login. */
export function Door({ title, text, children }: { title: string; text: string; children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-4 p-4 pb-[12vh]">
      <div className="flex items-center gap-1">
        <div className="mr-auto">
          <Brand />
        </div>
        <PreferenceMenus />
      </div>
      <Card className="p-6">
        <h1 className="font-semibold text-lg tracking-tight">{title}</h1>
        <p className="mt-1 mb-5 text-muted">{text}</p>
        {children}
      </Card>
    </main>
  );
}
