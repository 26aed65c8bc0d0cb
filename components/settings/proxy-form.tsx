'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import type { GlobalSettings } from '@/lib/model/settings';
import { SectionForm } from './section-form';

const placeholders = {
  proxy: 'http://user:password@proxy.example.com:3128',
  proxyBypass: 'localhost, corp.example.com',
};

export function ProxyForm({ settings }: { settings: GlobalSettings }): ReactNode {
  const t = useTranslations('settings.network');
  return (
    <SectionForm section="network" settings={settings}>
      {({ draft, control, errorOf }) => (
        <>
          {(draft.proxy ? (['proxy', 'proxyBypass'] as const) : (['proxy'] as const)).map((key) => (
            <Field
              key={key}
              label={t(key)}
              hint={t(`${key}Hint`)}
              error={errorOf(key)}
              className={key === 'proxy' ? 'lg:col-span-2' : undefined}
            >
              <Input
                value={draft[key]}
                onChange={({ target }) => control(key).onChange(target.value)}
                placeholder={placeholders[key]}
                autoComplete="off"
                spellCheck={false}
              />
            </Field>
          ))}
          {(draft.proxy !== settings.proxy || draft.proxyBypass !== settings.proxyBypass) && (
            <p className="col-span-full text-muted text-xs">{t('effect')}</p>
          )}
        </>
      )}
    </SectionForm>
  );
}
