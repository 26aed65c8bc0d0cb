'use client';

import Link from 'next/link';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { createPort } from '@/app/actions/ports';
import { useCurrentUser, useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import { ChoiceCards } from '@/components/ui/choice-cards';
import { PageHeader } from '@/components/ui/page-header';
import { portPath } from '@/components/ui/port-link';
import { type PortType, portTypeSchema } from '@/lib/model/port-types';
import { patchOf } from './form/edits';
import { FormFrame } from './form/form-frame';
import { FormSection } from './form/form-section';
import { PortField, TextInput } from './form/port-field';
import { editsFor } from './form/setting-fields';
import { SettingsSections, settingsPaths, TestSettings } from './form/settings-sections';
import { usePortFormState } from './form/use-port-form';

const shownPaths = new RegExp(`^id$|${settingsPaths.source}`);

export function NewPort(): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const isAdmin = useHasRole('admin');
  // Someone who is limited to one partner can make a port for no other.
  const partners = useCurrentUser().scope?.partners;
  const partner = partners?.length === 1 ? partners[0] : undefined;
  const form = usePortFormState();
  const type = (form.valueOf('type') ?? 'sftp') as PortType;
  const creating = useAction(createPort, { inline: true, success: ({ id }) => t('ports.create.created', { id }) });

  async function create(): Promise<void> {
    const result = await creating.run({ id: '', type, partner, settings: {}, ...patchOf(editsFor(type, form.edits)) });
    if (result.ok) router.replace(portPath(result.value.id, type === 'inbox' ? 'links' : 'settings'));
    else form.setFailure(result.error);
  }

  function choose(next: PortType): void {
    form.set('type', next);
    form.setFailure(null);
  }

  const choices = portTypeSchema.options.map((value) => {
    const disabled = value === 'folder' && !isAdmin;
    return {
      value,
      disabled,
      label: t(`ports.types.${value}`),
      hint: t(`ports.typeHints.${disabled ? 'adminOnly' : value}`),
    };
  });

  return (
    <>
      <PageHeader
        title={t('ports.create.title')}
        description={t('ports.create.subtitle')}
        parent={{ href: '/ports', label: t('ports.title') }}
      />
      <FormFrame
        form={form}
        shownPaths={shownPaths}
        onSubmit={create}
        footer={
          <>
            <Button asChild variant="ghost">
              <Link href="/ports">{t('common.cancel')}</Link>
            </Button>
            <TestSettings type={type} />
            <Button type="submit" variant="primary" isPending={creating.isPending}>
              {t('ports.create.submit')}
            </Button>
          </>
        }
      >
        <FormSection title={t('ports.create.general')} hint={t('ports.create.generalHint')}>
          <PortField path="id">
            <TextInput path="id" autoFocus placeholder="acme-orders" />
          </PortField>
          <ChoiceCards
            label={t('portFields.type.label')}
            className="grid-cols-2 sm:grid-cols-3 lg:grid-cols-4"
            value={type}
            choices={choices}
            onChange={choose}
          />
        </FormSection>
        <SettingsSections type={type} />
      </FormFrame>
    </>
  );
}
