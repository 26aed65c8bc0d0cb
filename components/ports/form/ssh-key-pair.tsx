'use client';

import { KeyRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { generatePortKey } from '@/app/actions/ports';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { CopyableText } from '@/components/ui/copy-button';
import { usePortForm } from './use-port-form';

/** The public half of a port's key, and a way to make a new pair. `path` is that of the private half. */
export function SshKeyPair({ path }: { path: string }): ReactNode {
  const t = useTranslations('ports.sshKey');
  const { port, rebase, revert } = usePortForm();
  const [isAsking, setIsAsking] = useState(false);
  const generate = useAction(generatePortKey, {
    success: t('generated'),
    onSuccess(saved) {
      revert(path);
      rebase(saved);
    },
  });
  if (!port) return <p className="col-span-full -mt-3 text-muted text-xs">{t('afterCreate')}</p>;
  const { id, publicKey, secretsSet } = port;
  return (
    <div className="col-span-full space-y-2">
      {publicKey && (
        <>
          <p className="font-medium">{t('publicKey')}</p>
          <CopyableText text={publicKey} label={t('copy')} />
        </>
      )}
      <Button
        size="sm"
        icon={KeyRound}
        isPending={generate.isPending}
        onClick={() => (secretsSet.length > 0 ? setIsAsking(true) : generate.run({ id }))}
      >
        {t('generate')}
      </Button>
      <ConfirmDialog
        open={isAsking}
        onOpenChange={setIsAsking}
        title={t('replaceTitle')}
        description={t('replaceText')}
        confirmLabel={t('generate')}
        onConfirm={() => generate.run({ id })}
      />
    </div>
  );
}
