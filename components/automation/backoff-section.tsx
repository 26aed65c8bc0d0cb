'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { FormSection } from '@/components/ports/form/form-section';
import { DurationField, NumberInput, PortField } from '@/components/ports/form/port-field';
import { usePortForm } from '@/components/ports/form/use-port-form';
import { LongStepNotice } from '@/components/settings/long-step-notice';
import { Select } from '@/components/ui/select';
import type { PortView } from '@/lib/model/contract/port-view';

const resumeEarlyPath = 'backoffPolicy.resumeEarly';

/** A port's overrides. Each empty field shows the global value that applies in its place. */
export function BackoffSection({ port }: { port: PortView }): ReactNode {
  const t = useTranslations();
  const form = usePortForm();
  const global = useRead('getSettings', {}).data?.backoffPolicy ?? port.status.policy;
  const resumeEarly = form.valueOf(resumeEarlyPath) as boolean | null | undefined;
  const secondsOf = (name: 'stepSeconds' | 'maxSeconds'): number =>
    Number(form.valueOf(`backoffPolicy.${name}`) ?? global[name]);
  return (
    <FormSection id="backoff" title={t('automation.backoff.title')} hint={t('automation.backoff.hint')}>
      <PortField path="backoffPolicy.threshold" className="col-span-full">
        <NumberInput path="backoffPolicy.threshold" placeholder={String(global.threshold)} />
      </PortField>
      <DurationField path="backoffPolicy.stepSeconds" placeholder={global.stepSeconds} />
      <DurationField path="backoffPolicy.maxSeconds" placeholder={global.maxSeconds} />
      <LongStepNotice stepSeconds={secondsOf('stepSeconds')} maxSeconds={secondsOf('maxSeconds')} />
      <PortField path={resumeEarlyPath}>
        <Select
          value={String(resumeEarly ?? null)}
          onChange={(event) => form.set(resumeEarlyPath, JSON.parse(event.target.value))}
        >
          <option value="null">
            {t('automation.backoff.followGlobal', {
              value: t(global.resumeEarly ? 'ports.form.on' : 'ports.form.off'),
            })}
          </option>
          <option value="true">{t('ports.form.on')}</option>
          <option value="false">{t('ports.form.off')}</option>
        </Select>
      </PortField>
      <DurationField path="backoffPolicy.checkSeconds" placeholder={global.checkSeconds} />
    </FormSection>
  );
}
