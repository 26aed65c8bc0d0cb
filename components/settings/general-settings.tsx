'use client';

import { Lock } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { useHasRole } from '@/components/data/current-user';
import { useRead } from '@/components/data/use-read';
import { SizeInput } from '@/components/ui/amount-input';
import { Field } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { Loaded } from '@/components/ui/states';
import { useWords } from '@/components/ui/use-words';
import type { GlobalSettings } from '@/lib/model/settings';
import { PolicyFields } from './policy-fields';
import { ProxyForm } from './proxy-form';
import { RetentionForm } from './retention-form';
import { type SectionFields, SectionForm } from './section-form';

function StorageFields({ control, errorOf }: SectionFields<GlobalSettings['storage']>): ReactNode {
  const t = useTranslations('settings.storage');
  const { bytes } = useWords();
  const disk = useRead('getSystemStatus', {}).data?.disk;
  return (
    <>
      <Field label={t('maxFileBytes')} hint={t('maxFileBytesHint')} error={errorOf('maxFileBytes')}>
        <SizeInput {...control('maxFileBytes')} />
      </Field>
      <Field
        label={t('minFreeBytes')}
        hint={disk && t('minFreeBytesHint', { free: bytes(disk.freeBytes) })}
        error={errorOf('minFreeBytes')}
      >
        <SizeInput {...control('minFreeBytes')} />
      </Field>
    </>
  );
}

export function GeneralSettings(): ReactNode {
  const t = useTranslations('settings');
  const query = useRead('getSettings', {});
  // A link to a section arrives before the sections are drawn.
  useEffect(() => {
    if (query.isSuccess) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }, [query.isSuccess]);
  return (
    <>
      {!useHasRole('admin') && <Notice icon={Lock}>{t('readOnly')}</Notice>}
      <Loaded query={query} rows={8}>
        {(settings) => (
          <>
            <SectionForm section="backoffPolicy" settings={settings}>
              {(fields) => <PolicyFields {...fields} />}
            </SectionForm>
            <RetentionForm settings={settings} />
            <SectionForm section="storage" settings={settings}>
              {(fields) => <StorageFields {...fields} />}
            </SectionForm>
            <ProxyForm settings={settings} />
          </>
        )}
      </Loaded>
    </>
  );
}
