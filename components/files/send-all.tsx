'use client';

import { Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { sendFiles } from '@/app/actions/runs';
import { useManualRun } from '@/components/automation/use-manual-run';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';

type SendAllProps = {
  portId: string;
  count: number;
  /** Some files are ticked, or the list is filtered, so it asks first. */
  mayMeanFewer: boolean;
};

export function SendAll({ portId, count, mayMeanFewer }: SendAllProps): ReactNode {
  const t = useTranslations();
  const [isAsking, setIsAsking] = useState(false);
  const run = useManualRun(sendFiles);
  return (
    <>
      <Button
        icon={Send}
        disabled={count === 0}
        isPending={run.isRunning}
        onClick={() => (mayMeanFewer ? setIsAsking(true) : run.start({ portId }))}
      >
        {t('automation.names.send')}
      </Button>
      <ConfirmDialog
        open={isAsking}
        onOpenChange={setIsAsking}
        variant="primary"
        title={t('files.sendAll.title', { count })}
        description={t('files.sendAll.text')}
        confirmLabel={t('files.othersFollow.submit', { count })}
        onConfirm={() => run.start({ portId })}
      />
    </>
  );
}
