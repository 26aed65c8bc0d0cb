'use client';

import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useHasRole } from '@/components/data/current-user';
import { FormSection } from '@/components/ports/form/form-section';
import { PortField } from '@/components/ports/form/port-field';
import { usePortForm } from '@/components/ports/form/use-port-form';
import { PortInput } from '@/components/ports/port-input';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { PortView } from '@/lib/model/contract/port-view';
import type { Route } from '@/lib/model/port';
import { mask } from '@/lib/model/port-types/hidden-parts';
import { destinationsOf } from '@/lib/model/routes';
import { RouteEditor, routesPath } from './route-editor';
import { RoutePreview } from './route-preview';

const takesAll = (route: Route): boolean => !route.mask?.trim() && !route.contains?.trim();

export function RoutesSection({ port }: { port: PortView }): ReactNode {
  const t = useTranslations('routes.editor');
  const form = usePortForm();
  const mayOperate = useHasRole('operator');
  const routes = form.valueOf(routesPath) as Route[];
  const forwardTo = form.valueOf('automation.forwardTo') as string | null;
  const hasRoutes = routes.length > 0;
  const scopeText = useTranslations('settings.access.scope');
  const isLocked = destinationsOf(port.automation).includes(mask);
  return (
    <FormSection id="routes" title={t('title')} hint={t('hint')} isLocked={isLocked}>
      {isLocked && <Notice className="col-span-full">{scopeText('routesLocked')}</Notice>}
      {hasRoutes && (
        <div className="col-span-full space-y-2">
          {routes.map((route, index) => (
            <RouteEditor
              key={index}
              portId={port.id}
              route={route}
              index={index}
              count={routes.length}
              isUnreachable={routes.slice(0, index).some(takesAll)}
              onChange={(next) => form.set(routesPath, next ? routes.with(index, next) : routes.toSpliced(index, 1))}
              onMove={(to) => form.set(routesPath, routes.toSpliced(index, 1).toSpliced(to, 0, route))}
            />
          ))}
          <p className="text-muted text-xs">{t('conditions')}</p>
        </div>
      )}
      <div className="col-span-full">
        <Button size="sm" icon={Plus} onClick={() => form.set(routesPath, [...routes, { to: [''] }])}>
          {t('add')}
        </Button>
      </div>
      <PortField path="automation.forwardTo" hint={hasRoutes ? t('fallback') : undefined}>
        <PortInput
          value={forwardTo ?? ''}
          suits={(other) => other.canSend && other.id !== port.id}
          onChange={(id) => form.set('automation.forwardTo', id.trim() || null)}
        />
      </PortField>
      {hasRoutes && mayOperate && !isLocked && <RoutePreview port={port} routes={routes} forwardTo={forwardTo} />}
    </FormSection>
  );
}
