'use client';

import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { ReadRefused } from '@/components/data/read';
import { useRead } from '@/components/data/use-read';
import { FormSection } from '@/components/ports/form/form-section';
import { PortField } from '@/components/ports/form/port-field';
import { usePortForm } from '@/components/ports/form/use-port-form';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { TimeZoneInput } from '@/components/ui/time-zone-input';
import { keepFromSubmitting, sampleOf } from './sample';
import { useSettled } from './use-settled';

const [templatePath, zonePath, orderPath] = ['automation.nameTemplate', 'automation.timeZone', 'automation.order'];

/** How a port names its files, and in what order it sends them. */
export function OutgoingSection({ portId }: { portId: string }): ReactNode {
  const t = useTranslations();
  const form = usePortForm();
  const nameTemplate = String(form.valueOf(templatePath) ?? '');
  const timeZone = String(form.valueOf(zonePath));
  const showsZone = nameTemplate.includes('{date') || form.errorOf(zonePath);
  return (
    <FormSection title={t('routes.outgoing.title')} hint={t('routes.outgoing.hint')}>
      <PortField path={templatePath}>
        <Input
          autoComplete="off"
          autoCapitalize="off"
          className="font-mono"
          placeholder="{name}"
          value={nameTemplate}
          onChange={(event) => form.set(templatePath, event.target.value || null)}
        />
      </PortField>
      {showsZone && (
        <PortField path={zonePath}>
          <TimeZoneInput value={timeZone} onChange={(zone) => form.set(zonePath, zone)} />
        </PortField>
      )}
      {nameTemplate.trim() && <NamePreview portId={portId} nameTemplate={nameTemplate} timeZone={timeZone} />}
      <PortField path={orderPath} className="sm:col-start-1">
        <Select value={String(form.valueOf(orderPath))} onChange={(event) => form.set(orderPath, event.target.value)}>
          <option value="any">{t('portFields.order.options.any')}</option>
          <option value="strict">{t('portFields.order.options.strict')}</option>
        </Select>
      </PortField>
    </FormSection>
  );
}

function NamePreview(naming: { portId: string; nameTemplate: string; timeZone: string }): ReactNode {
  const t = useTranslations('routes.outgoing');
  const [path, setPath] = useState(naming.nameTemplate.includes('{folder}') ? '2027/order.xml' : 'order.xml');
  const input = useSettled({ ...naming, ...sampleOf(path) });
  const { data, error } = useRead('previewName', input, { keepPrevious: true });
  const refusal = error instanceof ReadRefused ? Object.values(error.failure.fields ?? {})[0] : undefined;
  const problem = refusal ?? (data?.isTooLong ? t('tooLong') : undefined);
  return (
    <div className="col-span-full grid gap-4 rounded-lg border bg-canvas p-3 sm:grid-cols-2">
      <Field label={t('example')}>
        <Input
          autoComplete="off"
          value={path}
          onKeyDown={keepFromSubmitting}
          onChange={(event) => setPath(event.target.value)}
        />
      </Field>
      <div className="min-w-0 space-y-1.5">
        <p className="font-medium">{t('becomes')}</p>
        <output aria-label={t('becomes')} className="wrap-anywhere block py-1.5">
          {problem ? <span className="text-danger">{problem}</span> : <span className="font-mono">{data?.name}</span>}
        </output>
      </div>
    </div>
  );
}
