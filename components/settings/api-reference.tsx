'use client';

import { useQuery } from '@tanstack/react-query';
import { Download, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { fetchLoggedIn } from '@/components/data/read';
import { useUrlState } from '@/components/data/use-url-state';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { SearchInput } from '@/components/ui/search-input';
import { EmptyState, Loaded } from '@/components/ui/states';
import { apiSummaries } from '@/lib/i18n/zh/api-summaries';
import { RouteDetails } from './api-route';
import { type OpenApi, openApiUrl, routesOf } from './openapi';

async function fetchOpenApi(): Promise<OpenApi> {
  const response = await fetchLoggedIn(openApiUrl);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

function Routes({ api, search }: { api: OpenApi; search: string }): ReactNode {
  const t = useTranslations('settings.api');
  const words = useLocale() === 'zh' ? apiSummaries : {};
  const routes = routesOf(api)
    .map((route) => ({ ...route, summary: words[route.operationId] ?? route.summary }))
    .filter(({ method, path, summary }) => `${method} ${path} ${summary}`.toLowerCase().includes(search.toLowerCase()));
  if (routes.length === 0) return <EmptyState icon={SearchX} title={t('noMatch')} />;
  return [...new Set(routes.flatMap(({ tags }) => tags))].map((tag) => (
    <div key={tag}>
      <h3 className="bg-canvas px-4 py-2 font-medium text-muted text-xs">{words[tag] ?? tag}</h3>
      {routes
        .filter(({ tags }) => tags.includes(tag))
        .map((route) => (
          <RouteDetails key={route.operationId} route={route} api={api} />
        ))}
    </div>
  ));
}

export function ApiReference(): ReactNode {
  const t = useTranslations('settings.api');
  const [{ search = '' }, setUrl] = useUrlState({ search: 'text' });
  const query = useQuery({ queryKey: ['openApi'], queryFn: fetchOpenApi, refetchInterval: false });
  const actions = (
    <>
      <SearchInput label={t('search')} value={search} onChange={(text) => setUrl({ search: text })} className="w-44" />
      <Button icon={Download} asChild>
        <a href={openApiUrl} download="breakwater-openapi.json">
          {t('download')}
        </a>
      </Button>
    </>
  );
  return (
    <Card title={t('title')} description={t('text')} actions={actions}>
      <Loaded query={query} rows={8}>
        {(api) => (
          <div className="divide-y">
            <Routes api={api} search={search} />
          </div>
        )}
      </Loaded>
    </Card>
  );
}
