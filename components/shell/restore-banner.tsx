import { ArchiveRestore } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { releaseRestore } from '@/app/actions/system';
import { useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Notice } from '@/components/ui/notice';

export function RestoreBanner({ unsentFiles }: { unsentFiles: number }): ReactNode {
  const t = useTranslations('restore');
  const isAdmin = useHasRole('admin');
  const [isConfirming, setIsConfirming] = useState(false);
  const release = useAction(releaseRestore, { success: t('released') });

  return (
    <>
      <Notice
        role="alert"
        tone="warning"
        icon={ArchiveRestore}
        title={t('title')}
        actions={isAdmin && <Button onClick={() => setIsConfirming(true)}>{t('open')}</Button>}
      >
        {t('text', { count: unsentFiles })}
      </Notice>
      <ConfirmDialog
        open={isConfirming}
        onOpenChange={setIsConfirming}
        title={t('confirmTitle')}
        description={t('confirmText')}
        confirmLabel={t('confirm')}
        variant="primary"
        onConfirm={() => release.run({})}
      >
        <ul className="list-disc space-y-2 pl-5 text-sm">
          <li>{t('checks.original')}</li>
          {unsentFiles > 0 && <li>{t('checks.unsent')}</li>}
          <li>{t('checks.sources')}</li>
        </ul>
      </ConfirmDialog>
    </>
  );
}
