import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { usePage } from '@/components/data/use-paged-read';
import { Dialog } from '@/components/ui/dialog';
import { Pager } from '@/components/ui/pager';
import { Loaded } from '@/components/ui/states';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { DeadlineBadge } from './deadline-badge';

export function PastDeadlines({ portId, onClose }: { portId: string; onClose(): void }): ReactNode {
  const t = useTranslations('deadlines.past');
  const [cursors, setCursors] = useState<string[]>([]);
  const query = usePage('listDeadlines', { portId, cursor: cursors.at(-1) }, 15);
  const nextCursor = query.isPlaceholderData ? null : query.data?.nextCursor;
  const head = (['name', 'due', 'state', 'metAt'] as const).map((column) => <Th key={column}>{t(column)}</Th>);
  return (
    <Dialog open size="lg" onOpenChange={onClose} title={t('title', { id: portId })}>
      <div className="overflow-clip rounded-lg border">
        <Loaded query={query}>
          {({ items }) => (
            <Table label={t('open')} head={head}>
              {items.map(({ name, dueAt, state, metAt }) => (
                <Tr key={`${name} ${dueAt}`}>
                  <Td className="wrap-anywhere">{name}</Td>
                  <Td>
                    <Time at={dueAt} precision="minutes" />
                  </Td>
                  <Td>
                    <DeadlineBadge state={state} />
                  </Td>
                  <Td className="text-muted">{metAt && <Time at={metAt} />}</Td>
                </Tr>
              ))}
            </Table>
          )}
        </Loaded>
        <Pager
          paging={{
            page: cursors.length + 1,
            previous: cursors.length > 0 ? () => setCursors(cursors.slice(0, -1)) : undefined,
            next: nextCursor ? () => setCursors([...cursors, nextCursor]) : undefined,
          }}
        />
      </div>
    </Dialog>
  );
}
