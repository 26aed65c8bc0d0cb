'use client';

import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useHasRole } from '@/components/data/current-user';
import { usePagedRead } from '@/components/data/use-paged-read';
import { useUrlState } from '@/components/data/use-url-state';
import { Card, CardToolbar } from '@/components/ui/card';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { SearchInput } from '@/components/ui/search-input';
import { Select } from '@/components/ui/select';
import { EmptyState, Loaded } from '@/components/ui/states';
import { ActionsTh, Table, Th } from '@/components/ui/table';
import { keyKinds } from '@/lib/model/key';
import { AddKeyButtons } from './add-key-buttons';
import { KeyRow } from './key-row';

export function KeyList(): ReactNode {
  const t = useTranslations('keys');
  const mayOperate = useHasRole('operator');
  const [filter, setFilter] = useUrlState({ search: 'text', kind: keyKinds });
  const { query, paging } = usePagedRead('listKeys', filter);
  const isFiltered = Object.keys(filter).length > 0;
  const head = (
    <>
      <Th>{t('name')}</Th>
      <Th className="max-md:hidden">{t('kind')}</Th>
      <Th className="max-sm:hidden">{t('usedBy')}</Th>
      <Th>{t('expires')}</Th>
      <ActionsTh label={useTranslations('common')('actions')} />
    </>
  );
  return (
    <>
      <PageHeader title={t('title')} description={t('subtitle')} actions={mayOperate && <AddKeyButtons />} />
      <Card>
        <CardToolbar>
          <SearchInput label={t('search')} value={filter.search} onChange={(search) => setFilter({ search })} />
          <Select
            aria-label={t('kind')}
            value={filter.kind ?? ''}
            onChange={({ target }) => setFilter({ kind: target.value })}
          >
            <option value="">{t('allKinds')}</option>
            {keyKinds.map((kind) => (
              <option key={kind} value={kind}>
                {t(`kinds.${kind}`)}
              </option>
            ))}
          </Select>
        </CardToolbar>
        <Loaded query={query}>
          {({ items }) =>
            items.length > 0 ? (
              <Table label={t('title')} head={head}>
                {items.map((key) => (
                  <KeyRow key={key.id} item={key} />
                ))}
              </Table>
            ) : (
              <EmptyState
                icon={KeyRound}
                title={t(isFiltered ? 'noMatch' : 'none')}
                description={!isFiltered && t('noneText')}
              />
            )
          }
        </Loaded>
        <Pager paging={paging} />
      </Card>
    </>
  );
}
