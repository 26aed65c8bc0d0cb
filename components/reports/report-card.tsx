import { useInfiniteQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { downloadUrl, read } from '@/components/data/read';
import type { ItemOf } from '@/components/data/use-paged-read';
import { Button } from '@/components/ui/button';
import { Card, CardFooter } from '@/components/ui/card';
import { Loaded } from '@/components/ui/states';
import type { InputOf } from '@/lib/model/contract';
import { reportPageRows } from '@/lib/model/contract/reports';

const exportOf = { getPartnerReport: 'exportPartnerReport', listIncidents: 'exportIncidents' } as const;
const pageRows = { getPartnerReport: reportPageRows, listIncidents: 50 };

type ReportCardProps<Name extends keyof typeof exportOf> = {
  title: string;
  name: Name;
  filter: InputOf<Name>;
  empty: ReactNode;
  children(items: ItemOf<Name>[]): ReactNode;
};

/** A list that grows and is not paged, so that all of it can be printed. */
export function ReportCard<Name extends keyof typeof exportOf>(props: ReportCardProps<Name>): ReactNode {
  const { title, name, filter, empty, children } = props;
  const t = useTranslations('reports');
  const query = useInfiniteQuery({
    queryKey: [name, filter, 'report'],
    queryFn: ({ pageParam: cursor, signal }) => read(name, { ...filter, cursor, limit: pageRows[name] }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    select: ({ pages }) => pages.flatMap((page) => page.items as ItemOf<Name>[]),
  });
  return (
    <Card
      title={title}
      className="print:overflow-visible print:shadow-none"
      actions={
        <Button size="sm" icon={Download} className="print:hidden" asChild>
          <a href={downloadUrl(exportOf[name], filter as never)} download>
            {t('exportCsv')}
          </a>
        </Button>
      }
    >
      <Loaded query={query}>{(items) => (items.length > 0 ? children(items) : empty)}</Loaded>
      {query.hasNextPage && (
        <CardFooter>
          <Button
            size="sm"
            className="print:hidden"
            isPending={query.isFetchingNextPage}
            onClick={() => query.fetchNextPage()}
          >
            {t('more')}
          </Button>
          <p className="not-print:hidden text-xs">{t('cut')}</p>
        </CardFooter>
      )}
    </Card>
  );
}
