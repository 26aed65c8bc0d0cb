'use client';

import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { usePagedRead } from '@/components/data/use-paged-read';
import { PortInput } from '@/components/ports/port-input';
import { Card } from '@/components/ui/card';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { Loaded } from '@/components/ui/states';
import { FileFilters, useFileFilter } from './file-filters';
import { FileTable } from './file-table';

export function FileSearch(): ReactNode {
  const t = useTranslations('files');
  const filter = useFileFilter();
  const { query, paging } = usePagedRead('listFiles', { ...filter.input, port: filter.typed.port });
  // The URL changes a moment after each key, which would make the caret jump if the box read from it.
  const [typedPort, setTypedPort] = useState<string>();
  return (
    <>
      <PageHeader title={t('title')} description={t('subtitle')} />
      <Card>
        <FileFilters filter={filter}>
          <PortInput
            aria-label={t('filter.port')}
            placeholder={t('filter.anyPort')}
            className="sm:w-40"
            value={typedPort ?? filter.typed.port ?? ''}
            onChange={(port) => {
              setTypedPort(port);
              filter.set({ port: port.trim() });
            }}
            onBlur={() => setTypedPort(undefined)}
          />
        </FileFilters>
        <Loaded query={query}>
          {({ items }) => <FileTable showsPort files={items} onClearFilters={filter.clear} />}
        </Loaded>
        <Pager paging={paging} />
      </Card>
    </>
  );
}
