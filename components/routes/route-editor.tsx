'use client';

import { ArrowDown, ArrowUp, Plus, Trash2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { usePortForm } from '@/components/ports/form/use-port-form';
import { PortInput } from '@/components/ports/port-input';
import { Button, IconButton } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import type { Route } from '@/lib/model/port';

export const routesPath = 'automation.routes';

type RouteEditorProps = {
  portId: string;
  route: Route;
  index: number;
  count: number;
  isUnreachable: boolean;
  /** Null removes it. */
  onChange(route: Route | null): void;
  onMove(toIndex: number): void;
};

export function RouteEditor({
  portId,
  route,
  index,
  count,
  isUnreachable,
  onChange,
  onMove,
}: RouteEditorProps): ReactNode {
  const t = useTranslations('routes.editor');
  const form = usePortForm();
  const number = index + 1;
  const errorOf = (part: string): string | undefined => form.errorOf(`${routesPath}.${index}.${part}`);
  const setTo = (to: string[]): void => onChange({ ...route, to });

  const condition = (name: 'mask' | 'contains', placeholder: string): ReactNode => (
    <Field label={t(name)} error={errorOf(name)}>
      <Input
        autoComplete="off"
        autoCapitalize="off"
        placeholder={placeholder}
        value={route[name] ?? ''}
        onChange={(event) => onChange({ ...route, [name]: event.target.value || undefined })}
      />
    </Field>
  );

  return (
    <fieldset aria-label={t('route', { number })} className="min-w-0 rounded-lg border bg-canvas px-3 pt-1.5 pb-2.5">
      <div className="flex items-center">
        <p className="mr-auto font-medium text-muted text-xs">{t('route', { number })}</p>
        <IconButton
          icon={ArrowUp}
          label={t('up', { number })}
          disabled={index === 0}
          onClick={() => onMove(index - 1)}
        />
        <IconButton
          icon={ArrowDown}
          label={t('down', { number })}
          disabled={number === count}
          onClick={() => onMove(index + 1)}
        />
        <IconButton icon={Trash2} label={t('remove', { number })} onClick={() => onChange(null)} />
      </div>
      <div className="grid items-start gap-3 sm:grid-cols-3">
        {condition('mask', t('anyName'))}
        {condition('contains', t('anyContents'))}
        <Field label={t('to')} error={errorOf('to')}>
          {route.to.map((id, place) => (
            <div key={place} className="flex items-center gap-1">
              <PortInput
                {...(place > 0 && { id: undefined, 'aria-label': t('destination', { number: place + 1 }) })}
                aria-invalid={errorOf(`to.${place}`) ? true : undefined}
                value={id}
                suits={(other) => other.canSend && other.id !== portId}
                onChange={(typed) => setTo(route.to.with(place, typed.trim()))}
              />
              {route.to.length > 1 && (
                <IconButton
                  icon={X}
                  label={t('removeDestination', { number: place + 1 })}
                  onClick={() => setTo(route.to.toSpliced(place, 1))}
                />
              )}
            </div>
          ))}
          <Button size="sm" variant="ghost" icon={Plus} className="w-fit" onClick={() => setTo([...route.to, ''])}>
            {t('addDestination')}
          </Button>
        </Field>
      </div>
      {isUnreachable && <p className="text-warning text-xs">{t('unreachable')}</p>}
    </fieldset>
  );
}
