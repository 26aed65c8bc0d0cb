import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { CountInput, DurationInput } from '@/components/ui/amount-input';
import { Field } from '@/components/ui/field';
import { Switch } from '@/components/ui/switch';
import type { BackoffPolicy } from '@/lib/model/settings';
import { LongStepNotice } from './long-step-notice';
import { PauseLadder } from './pause-ladder';
import type { SectionFields } from './section-form';

export function PolicyFields({ draft, control, errorOf }: SectionFields<BackoffPolicy>): ReactNode {
  const t = useTranslations('settings.backoffPolicy');
  const words = (key: keyof BackoffPolicy) => ({ label: t(key), hint: t(`${key}Hint`), error: errorOf(key) });
  const { stepSeconds, maxSeconds } = draft;
  return (
    <>
      <Field {...words('threshold')}>
        <CountInput unit={t('cycles')} {...control('threshold')} />
      </Field>
      <Field {...words('stepSeconds')}>
        <DurationInput {...control('stepSeconds')} />
      </Field>
      <Field {...words('maxSeconds')}>
        <DurationInput {...control('maxSeconds')} />
      </Field>
      <LongStepNotice stepSeconds={stepSeconds ?? 0} maxSeconds={maxSeconds ?? 0} />
      <PauseLadder policy={{ stepSeconds: stepSeconds ?? 0, maxSeconds: maxSeconds ?? 0 }} />
      <Field inline className="lg:col-span-2" {...words('resumeEarly')}>
        <Switch checked={draft.resumeEarly} onCheckedChange={control('resumeEarly').onChange} />
      </Field>
      <Field {...words('checkSeconds')}>
        <DurationInput {...control('checkSeconds')} />
      </Field>
    </>
  );
}
