'use client';

import { FileX2 } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { setFileAside } from '@/app/actions/files';
import { savePort } from '@/app/actions/ports';
import { sendFiles } from '@/app/actions/runs';
import { useManualRun } from '@/components/automation/use-manual-run';
import { useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import type { PortView } from '@/lib/model/contract/port-view';

/** Says that one file alone has failed, and offers to go on without it. Nothing for any other failure. */
export function LoneFile({ port }: { port: PortView }): ReactNode {
  const t = useTranslations();
  const mayOperate = useHasRole('operator');
  const sending = useManualRun(sendFiles);
  const save = useAction(savePort);
  const { loneFile, files } = port.status;
  const setAside = useAction(setFileAside, {
    success: ({ name }) => t('files.actions.wasSetAside', { name }),
    // A save ends the backoff where nothing is left to send by hand, and leaves scheduled files for their time.
    onSuccess: () =>
      files.unsent > 1 && port.automation.send !== 'scheduled'
        ? sending.start({ portId: port.id })
        : save.run({ id: port.id }),
  });
  if (!loneFile) return null;
  const link = (name: ReactNode): ReactNode => (
    <Link href={`/files/${loneFile.id}`} className="link font-medium underline">
      {name}
    </Link>
  );
  return (
    <div className="mt-2 space-y-2">
      <p className="wrap-anywhere">{t.rich('backoff.loneFile.text', { name: loneFile.name, link })}</p>
      {mayOperate && (
        <Button
          size="sm"
          icon={FileX2}
          isPending={setAside.isPending}
          onClick={() => setAside.run({ id: loneFile.id })}
        >
          {t('backoff.loneFile.setAside')}
        </Button>
      )}
    </div>
  );
}
