'use client';

import { ArrowDownToLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { receiveFiles } from '@/app/actions/runs';
import { useManualRun } from '@/components/automation/use-manual-run';
import { useCurrentPort } from '@/components/ports/current-port';
import { useFirstReceive } from '@/components/ports/first-receive';
import { Button } from '@/components/ui/button';
import { definitionOf } from '@/lib/model/port-types';

export function ReceiveButton(): ReactNode {
  const t = useTranslations('automation.names');
  const port = useCurrentPort();
  const run = useManualRun(receiveFiles);
  const firstReceive = useFirstReceive(port);
  return (
    <>
      <Button
        icon={ArrowDownToLine}
        isPending={run.isRunning}
        onClick={() => firstReceive.ask(() => run.start({ portId: port.id }))}
      >
        {t(definitionOf(port.type).receiveLabel)}
      </Button>
      {firstReceive.dialog}
    </>
  );
}
