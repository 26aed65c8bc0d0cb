'use client';

import { SearchX, Waypoints } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { useUrlState } from '@/components/data/use-url-state';
import { Button } from '@/components/ui/button';
import { Card, CardFooter, CardToolbar } from '@/components/ui/card';
import { Field } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { SearchInput } from '@/components/ui/search-input';
import { EmptyState, Loaded } from '@/components/ui/states';
import { Switch } from '@/components/ui/switch';
import { FlowDiagram } from './flow-diagram';
import { groupsOf, worstOf } from './flow-groups';

const groupsAtOnce = 25;

export function FlowMap(): ReactNode {
  const t = useTranslations('routes.map');
  const all = useTranslations();
  const [filter, setFilter] = useUrlState({ search: 'text', only: ['trouble'] });
  const query = useRead('getFlow', { search: filter.search }, { keepPrevious: true });
  const [shownCount, setShownCount] = useState(groupsAtOnce);
  const { ports = [], links = [], isCut = false } = query.data ?? {};
  const groups = groupsOf(ports, links).filter((group) => !filter.only || worstOf(group) > 0);

  const empty =
    filter.search || filter.only ? (
      <EmptyState icon={SearchX} title={t('noMatch')}>
        <Button onClick={() => setFilter({ search: '', only: '' })}>{all('common.clearFilters')}</Button>
      </EmptyState>
    ) : (
      <EmptyState icon={Waypoints} title={t('emptyTitle')} description={t('emptyText')} />
    );

  return (
    <>
      <PageHeader
        title={t('title')}
        description={t('subtitle')}
        parent={{ href: '/ports', label: all('ports.title') }}
      />
      {isCut && <Notice>{t('cut')}</Notice>}
      <Card>
        <CardToolbar className="gap-x-4">
          <SearchInput label={t('search')} value={filter.search} onChange={(search) => setFilter({ search })} />
          <Field inline label={t('troubleOnly')}>
            <Switch checked={Boolean(filter.only)} onCheckedChange={(on) => setFilter({ only: on ? 'trouble' : '' })} />
          </Field>
          {links.length > 0 && (
            <p className="ml-auto text-muted text-xs">{t('summary', { ports: ports.length, links: links.length })}</p>
          )}
        </CardToolbar>
        <Loaded query={query}>
          {() =>
            groups.length === 0 ? (
              empty
            ) : (
              <div className="divide-y overflow-x-auto">
                {groups.slice(0, shownCount).map((group) => (
                  <FlowDiagram key={group.key} group={group} />
                ))}
              </div>
            )
          }
        </Loaded>
        {groups.length > shownCount && (
          <CardFooter>
            <Button onClick={() => setShownCount(shownCount + groupsAtOnce)}>
              {t('moreFlows', { count: groups.length - shownCount })}
            </Button>
          </CardFooter>
        )}
      </Card>
    </>
  );
}
