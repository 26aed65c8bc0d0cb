'use client';

import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { type UrlState, useUrlState } from '@/components/data/use-url-state';
import { Button } from '@/components/ui/button';
import { CardToolbar } from '@/components/ui/card';
import { PeriodFilter, periodOf } from '@/components/ui/period-filter';
import { SearchInput } from '@/components/ui/search-input';
import { useWords } from '@/components/ui/use-words';
import type { InputOf } from '@/lib/model/contract';
import { type FileStatus, fileStatusSchema } from '@/lib/model/contract/files';

const shape = {
  port: 'text',
  search: 'text',
  status: fileStatusSchema.options,
  unrouted: ['true'],
  from: 'text',
  until: 'text',
} as const;

type FileFilter = {
  typed: UrlState<typeof shape>;
  /** All but the port, which a port's own tab does not take from the URL. */
  input: Pick<InputOf<'listFiles'>, 'search' | 'status' | 'unrouted' | 'from' | 'until'>;
  set(patch: UrlState<typeof shape>): void;
  /** Missing while no filter is set. */
  clear?(): void;
};

export function useFileFilter(): FileFilter {
  const [typed, set] = useUrlState(shape);
  const cleared = Object.fromEntries(Object.keys(shape).map((key) => [key, undefined]));
  return {
    typed,
    input: { search: typed.search, status: typed.status, unrouted: typed.unrouted && true, ...periodOf(typed) },
    set,
    clear: Object.keys(typed).length > 0 ? () => set(cleared) : undefined,
  };
}

type FileFiltersProps = {
  filter: FileFilter;
  statuses?: FileStatus[];
  counts?: Record<FileStatus, number>;
  children?: ReactNode;
};

export function FileFilters({
  filter: { typed, set },
  statuses = fileStatusSchema.options,
  counts,
  children,
}: FileFiltersProps): ReactNode {
  const t = useTranslations('files');
  const onlyUnrouted = useTranslations('routes.unrouted')('only');
  const { number } = useWords();
  return (
    <CardToolbar>
      <fieldset
        aria-label={t('filter.status')}
        className="flex min-w-0 flex-wrap gap-0.5 rounded-md bg-subtle p-0.5 max-sm:w-full"
      >
        {[undefined, ...statuses].map((status) => (
          <button
            key={status ?? 'all'}
            type="button"
            aria-pressed={status === typed.status}
            className="h-7 grow whitespace-nowrap rounded-sm px-1.5 font-medium text-muted text-xs hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-xs aria-pressed:ring aria-pressed:ring-line-strong sm:px-2.5"
            onClick={() => set({ status })}
          >
            {status ? t(`statuses.${status}`) : t('filter.all')}{' '}
            {status && counts && <span className="font-normal tabular-nums">{number(counts[status])}</span>}
          </button>
        ))}
      </fieldset>
      <SearchInput
        label={t('filter.search')}
        className="min-w-52 flex-1"
        value={typed.search}
        onChange={(search) => set({ search })}
      />
      {typed.unrouted && (
        <Button icon={X} onClick={() => set({ unrouted: undefined })}>
          {onlyUnrouted}
        </Button>
      )}
      {children}
      <PeriodFilter value={typed} onChange={set} />
    </CardToolbar>
  );
}
