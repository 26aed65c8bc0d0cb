import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { CopyableText } from '@/components/ui/copy-button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';

type SecretDialogProps = { title: string; secret: string; onClose(): void; children?: ReactNode };

export function SecretDialog({ title, secret, onClose, children }: SecretDialogProps): ReactNode {
  const t = useTranslations();
  return (
    <Dialog open holdsInput onOpenChange={onClose} title={title} description={t('settings.shownOnce')}>
      <CopyableText text={secret} />
      {children}
      <DialogFooter>
        <Button variant="primary" onClick={onClose}>
          {t('common.done')}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
