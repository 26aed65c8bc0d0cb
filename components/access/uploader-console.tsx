'use client';

import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { UserProvider } from '@/components/data/current-user';
import { QueryProvider } from '@/components/data/query-provider';
import { usePagedRead } from '@/components/data/use-paged-read';
import { DropZone } from '@/components/files/drop-zone';
import { UploadNotice } from '@/components/files/upload-progress';
import { Brand } from '@/components/shell/brand';
import { PreferenceMenus } from '@/components/shell/preferences';
import { UserMenu } from '@/components/shell/user-menu';
import { Card } from '@/components/ui/card';
import { Field } from '@/components/ui/field';
import { Pager } from '@/components/ui/pager';
import { Select } from '@/components/ui/select';
import { Loaded } from '@/components/ui/states';
import type { Actor } from '@/lib/model/actor';
import { OwnPassword } from './own-password';

function PortUpload({ ids }: { ids: string[] }): ReactNode {
  const t = useTranslations('settings.access.upload');
  const [chosen, setChosen] = useState('');
  // With several ports none is chosen at first, so that no file goes to the wrong one unnoticed.
  const portId = ids.length === 1 ? ids[0] : ids.find((id) => id === chosen);
  if (ids.length === 0) return <p>{t('none')}</p>;
  return (
    <>
      <Field label={t('port')}>
        <Select value={portId ?? ''} onChange={(event) => setChosen(event.target.value)}>
          {!portId && <option value="">{t('choose')}</option>}
          {ids.map((id) => (
            <option key={id}>{id}</option>
          ))}
        </Select>
      </Field>
      {portId && <DropZone portId={portId} />}
      {ids.map((id) => (
        <UploadNotice key={id} portId={id} isInbox />
      ))}
    </>
  );
}

function Uploads(): ReactNode {
  const t = useTranslations('settings.access.upload');
  const { query, paging } = usePagedRead('listUploadPorts', {});
  return (
    <Card>
      <div className="grid gap-4 p-6">
        <div>
          <h1 className="font-semibold text-lg tracking-tight">{t('title')}</h1>
          <p className="mt-1 text-muted">{t('text')}</p>
        </div>
        <Loaded query={query}>{({ items }) => <PortUpload ids={items.map(({ id }) => id).sort()} />}</Loaded>
      </div>
      <Pager paging={paging} />
    </Card>
  );
}

/** An uploader gets this in place of the console, at every address. */
export function UploaderConsole({ user }: { user: Actor }): ReactNode {
  const t = useTranslations('settings.access.upload');
  const isAccount = usePathname() === '/settings/account';
  return (
    <UserProvider user={user}>
      <QueryProvider key={user.id}>
        <div className="mx-auto flex max-w-lg flex-col gap-4 p-4 pt-[10vh]">
          <header className="flex items-center gap-1">
            <Link href="/" className="mr-auto rounded-md">
              <Brand />
            </Link>
            <div className="flex max-w-56">
              <UserMenu />
            </div>
            <PreferenceMenus />
          </header>
          <main className="grid gap-4">
            {isAccount ? <OwnPassword /> : <Uploads />}
            {isAccount && (
              <Link href="/" className="link w-fit">
                {t('back')}
              </Link>
            )}
          </main>
        </div>
      </QueryProvider>
    </UserProvider>
  );
}
