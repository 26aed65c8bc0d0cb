'use client';

import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { numberOrText } from '@/components/ports/form/edits';
import { FormSection } from '@/components/ports/form/form-section';
import { PortField } from '@/components/ports/form/port-field';
import { usePortForm } from '@/components/ports/form/use-port-form';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';

const path = 'automation.contentDays';
const daysByChoice = { global: null, shorter: 7, none: 0 };
type Choice = keyof typeof daysByChoice;

export function RetentionSection(): ReactNode {
  const t = useTranslations('routes.retention');
  const form = usePortForm();
  const globalDays = useRead('getSettings', {}).data?.retention.contentDays;
  const days = form.valueOf(path) as number | string | null;
  // The box must not vanish when a 0 is typed into it.
  const [isTyping, setIsTyping] = useState(false);
  const choice: Choice = days === null ? 'global' : days === 0 && !isTyping ? 'none' : 'shorter';
  return (
    <FormSection title={t('title')} hint={t('hint')}>
      <PortField path={path} error={undefined}>
        <Select value={choice} onChange={(event) => form.set(path, daysByChoice[event.target.value as Choice])}>
          <option value="global">{globalDays ? t('globalDays', { days: globalDays }) : t('global')}</option>
          <option value="shorter">{t('shorter')}</option>
          <option value="none">{t('none')}</option>
        </Select>
      </PortField>
      {choice === 'shorter' && (
        <Field
          label={t('days')}
          error={form.errorOf(path)}
          hint={Number(days) > (globalDays ?? Infinity) && t('notShorter')}
        >
          <Input
            inputMode="numeric"
            autoComplete="off"
            className="max-w-34"
            value={String(days)}
            onFocus={() => setIsTyping(true)}
            onBlur={() => setIsTyping(false)}
            onChange={(event) => form.set(path, numberOrText(event.target.value) ?? '')}
          />
        </Field>
      )}
    </FormSection>
  );
}
