'use client';

import { useInfiniteQuery } from '@tanstack/react-query';
import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { read } from '@/components/data/read';
import { useRead } from '@/components/data/use-read';
import { Button } from '@/components/ui/button';
import { Card, CardFooter } from '@/components/ui/card';
import { EmptyState, Loaded } from '@/components/ui/states';
import { limits } from '@/lib/model/limits';
import { useCurrentPort } from './current-port';
import { HistoryEntry } from './history-entry';
import { timelineOf } from './timeline';

export function PortHistory(): ReactNode {
  const t = useTranslations('ports.history');
  const port = useCurrentPort();
  const portId = port.id;
  const periods = useRead('listBackoffPeriods', { portId, limit: limits.pageSize });
  const cycles = useInfiniteQuery({
    queryKey: ['listCycles', { portId }],
    queryFn: ({ pageParam: cursor, signal }) => read('listCycles', { portId, cursor, limit: 50 }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    select: ({ pages }) => pages.flatMap((page) => page.items),
  });
  return (
    <Card title={t('title')}>
      <Loaded query={cycles}>
        {(items) => (
          <Loaded query={periods}>
            {(page) => {
              const events = timelineOf(items, page.items, cycles.hasNextPage);
              if (events.length === 0)
                return <EmptyState icon={History} title={t('emptyTitle')} description={t('emptyText')} />;
              return (
                <ol className="px-4 pt-4">
                  {events.map((event) => (
                    <HistoryEntry key={event.key} event={event} port={port} />
                  ))}
                </ol>
              );
            }}
          </Loaded>
        )}
      </Loaded>
      {cycles.hasNextPage && (
        <CardFooter>
          <Button size="sm" isPending={cycles.isFetchingNextPage} onClick={() => cycles.fetchNextPage()}>
            {t('older')}
          </Button>
        </CardFooter>
      )}
    </Card>
  );
}
