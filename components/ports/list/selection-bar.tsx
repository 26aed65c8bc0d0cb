import { useMutation } from '@tanstack/react-query';
import { Download, Play, PlugZap, RotateCw, Wrench, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { useTranslations } from 'use-intl';
import { holdPorts, liftHolds, retryPorts } from '@/app/actions/backoff';
import { HoldDialog } from '@/components/backoff/hold';
import { read } from '@/components/data/read';
import { useAction } from '@/components/data/use-action';
import { bottomBar } from '@/components/ui/bottom-bar';
import { Button, IconButton } from '@/components/ui/button';
import type { InputOf } from '@/lib/model/contract';
import { limits } from '@/lib/model/limits';
import { useExportPorts } from '../use-export-ports';
import { TestPorts } from './test-ports';
import type { PortSelection } from './use-port-selection';

type Filter = InputOf<'listPorts'>;
type SelectionBarProps = { filter: Filter; selection: PortSelection; hasMorePages: boolean; hasHolds: boolean };

async function matchingIds(filter: Filter): Promise<string[]> {
  const ids: string[] = [];
  for (let cursor: string | null = ''; cursor !== null; ) {
    const input: Filter = { ...filter, cursor, limit: limits.pageSize };
    const page = await read('listPorts', input);
    ids.push(...page.items.map(({ id }) => id));
    cursor = page.nextCursor;
  }
  return ids;
}

/** What can be done to many ports at once. */
export function SelectionBar({ filter, selection, hasMorePages, hasHolds }: SelectionBarProps): ReactNode {
  const t = useTranslations('portList');
  const retrying = useTranslations('dashboard.backoff');
  const { ids, clear } = selection;
  const [dialog, setDialog] = useState<'hold' | 'test'>();
  const close = (): void => setDialog(undefined);
  const exporting = useExportPorts();
  const retry = useAction(retryPorts, { success: ({ count }) => retrying('retrying', { count }) });
  const lift = useAction(liftHolds, { success: ({ count }) => t('lifted', { count }) });
  const selectAll = useMutation({
    mutationFn: async () => selection.set(await matchingIds(filter), true),
    onError: ({ message }) => toast.error(message),
  });
  return (
    <section
      aria-label={t('selection')}
      className={`${bottomBar} flex flex-wrap items-center gap-2 bg-accent-soft py-2`}
    >
      <p role="status" className="font-medium">
        {t('selected', { count: ids.length })}
      </p>
      {hasMorePages && !selectAll.isSuccess && (
        <Button size="sm" variant="ghost" isPending={selectAll.isPending} onClick={() => selectAll.mutate()}>
          {t('selectMatching')}
        </Button>
      )}
      <div className="ml-auto flex flex-wrap items-center gap-2">
        <Button size="sm" icon={Wrench} onClick={() => setDialog('hold')}>
          {t('hold')}
        </Button>
        {(hasHolds || hasMorePages) && (
          <Button size="sm" icon={Play} isPending={lift.isPending} onClick={() => lift.run({ ids })}>
            {t('lift')}
          </Button>
        )}
        <Button size="sm" icon={RotateCw} isPending={retry.isPending} onClick={() => retry.run({ ids })}>
          {t('retry')}
        </Button>
        <Button size="sm" icon={PlugZap} onClick={() => setDialog('test')}>
          {t('test')}
        </Button>
        <Button size="sm" icon={Download} isPending={exporting.isPending} onClick={() => exporting.run(ids)}>
          {t('export')}
        </Button>
        <IconButton label={t('clear')} icon={X} onClick={clear} />
      </div>
      {dialog === 'hold' && (
        <HoldDialog
          title={t('holdTitle', { count: ids.length })}
          done={t('held', { count: ids.length })}
          save={(hold) => holdPorts({ ...hold, ids })}
          onClose={close}
        />
      )}
      {dialog === 'test' && <TestPorts ids={ids} onClose={close} />}
    </section>
  );
}
