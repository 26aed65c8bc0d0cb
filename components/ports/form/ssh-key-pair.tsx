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

/** Saves a new pair at once, so it needs a port that exists. `path` is that of the private half. */
export function GenerateKeyButton({ path }: { path: string }): ReactNode {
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
  if (!port) return <p className="self-center text-muted text-xs">{t('afterCreate')}</p>;
  const { id, secretsSet } = port;
  return (
    <>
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
    </>
  );
}

export function PublicKey(): ReactNode {
  const t = useTranslations('ports.sshKey');
  const publicKey = usePortForm().port?.publicKey;
  return (
    publicKey && (
      <div className="col-span-full space-y-1.5">
        <p className="font-medium">{t('publicKey')}</p>
        <CopyableText text={publicKey} label={t('copy')} />
      </div>
    )
  );
}
