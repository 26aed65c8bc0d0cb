'use client';

import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { liftHolds } from '@/app/actions/backoff';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import { DialogFooter } from '@/components/ui/dialog';
import { type ImportedPort, isChanged } from './import-preview';
import { TestPorts } from './list/test-ports';

const mostLiftedAtOnce = 10_000;

type ImportResultProps = { ports: ImportedPort[]; isHeld: boolean; onClose(): void };

/** What comes after an import: test the ports, then let the new ones run. */
export function ImportResult({ ports, isHeld, onClose }: ImportResultProps): ReactNode {
  const t = useTranslations('portImport');
  const summary = useTranslations('ports.import');
  const common = useTranslations('common');
  const [isTesting, setIsTesting] = useState(false);
  const [held, setHeld] = useState(ports.filter(({ action }) => isHeld && action === 'create').map(({ id }) => id));
  const lifting = useAction(liftHolds, {
    success: t('lifted'),
    onSuccess: () => setHeld(held.slice(mostLiftedAtOnce)),
  });
  const changed = ports.filter(isChanged).map(({ id }) => id);
  const incomplete = ports.filter(({ needsSecret }) => needsSecret).length;
  return (
    <>
      <div role="status" className="space-y-1">
        <p className="font-medium">{summary('done', { count: changed.length })}</p>
        {incomplete > 0 && <p className="text-warning">{summary('incomplete', { count: incomplete })}</p>}
        {held.length > 0 && <p>{t('held', { count: held.length })}</p>}
      </div>
      <DialogFooter>
        <Button onClick={onClose}>{common('close')}</Button>
        {held.length > 0 && (
          <Button isPending={lifting.isPending} onClick={() => lifting.run({ ids: held.slice(0, mostLiftedAtOnce) })}>
            {t('lift')}
          </Button>
        )}
        <Button autoFocus variant="primary" onClick={() => setIsTesting(true)}>
          {t('testAll')}
        </Button>
      </DialogFooter>
      {isTesting && <TestPorts ids={changed} onClose={() => setIsTesting(false)} />}
    </>
  );
}
