'use client';

import { FileX2 } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { setFileAside } from '@/app/actions/files';
import { useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { PortView } from '@/lib/model/contract/port-view';

/** For rich text: makes its words a link to the file. */
export const linkToFile = (id: string) => (name: ReactNode) => (
  <Link href={`/files/${id}`} prefetch={false} className="link underline">
    {name}
  </Link>
);

/** Names the file that holds up a port with strict order. */
export function BlockerNotice({ port }: { port: PortView }): ReactNode {
  const t = useTranslations();
  const mayOperate = useHasRole('operator');
  const setAside = useAction(setFileAside, { success: ({ name }) => t('files.actions.wasSetAside', { name }) });
  const { blocker, loneFile, files } = port.status;
  // The diagnosis already names a lone failing file, and offers the same.
  if (!blocker || blocker.id === loneFile?.id) return null;
  const { id, name, status } = blocker;
  const action = mayOperate && (
    <Button size="sm" icon={FileX2} isPending={setAside.isPending} onClick={() => setAside.run({ id })}>
      {t('routes.blocker.setAside')}
    </Button>
  );
  const count = files.unsent - Number(status === 'unsent');
  return (
    <Notice tone="warning" role="status" title={t('routes.blocker.title', { count })} actions={action}>
      {t.rich('routes.blocker.text', { name, status, link: linkToFile(id) })}
    </Notice>
  );
}
