'use client';

import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { UserProvider } from '@/components/data/current-user';
import { QueryProvider } from '@/components/data/query-provider';
import { FailedUploads } from '@/components/files/failed-uploads';
import type { Actor } from '@/lib/model/actor';
import { Banners } from './banners';
import { Brand } from './brand';
import { Navigation } from './navigation';
import { PreferenceMenus } from './preferences';
import { SearchBox } from './search-box';
import { UserMenu } from './user-menu';

/** A side bar on a wide screen, and the same parts in two rows on a narrow one. */
export function Shell({ user, children }: { user: Actor; children: ReactNode }): ReactNode {
  const t = useTranslations('shell');
  return (
    <UserProvider user={user}>
      {/* What was read under another scope is of no use. */}
      <QueryProvider key={JSON.stringify([user.id, user.scope])}>
        <header className="flex flex-wrap items-center gap-1 border-b bg-surface px-3 pt-2.5 pb-1.5 lg:fixed lg:inset-y-0 lg:w-56 lg:flex-col lg:flex-nowrap lg:items-stretch lg:gap-3 lg:border-r lg:border-b-0 lg:pt-5 lg:pb-3 print:hidden">
          <a href="#main" className="link fixed -top-20 left-3 z-50 bg-surface p-2 focus:top-3">
            {t('skipToContent')}
          </a>
          <Link href="/" className="mr-auto rounded-md px-1 lg:px-2">
            <Brand />
          </Link>
          <SearchBox />
          <Navigation />
          <div className="flex items-center gap-1 lg:mt-auto lg:gap-0 lg:border-t lg:pt-3">
            <UserMenu />
            <PreferenceMenus />
          </div>
        </header>
        <main id="main" className="not-print:lg:pl-56">
          <div className="mx-auto flex max-w-7xl flex-col gap-4 p-3 pb-16 sm:p-6 sm:pb-16 lg:px-8 print:p-0">
            <Banners />
            <FailedUploads />
            {children}
          </div>
        </main>
      </QueryProvider>
    </UserProvider>
  );
}
