'use client';

import { type ReactNode, useMemo } from 'react';
import { useTranslations } from 'use-intl';
import { useHasRole } from '@/components/data/current-user';
import { priorities } from '@/lib/model/partner';
import { definitionOf, type PortType } from '@/lib/model/port-types';
import { TestConnection } from '../test-connection';
import { isSameValue, patchOf } from './edits';
import { Fold } from './fold';
import { FormSection } from './form-section';
import { PartnerInput } from './partner-input';
import { PgpSection } from './pgp-section';
import { PortField, TextInput } from './port-field';
import { Choice, Setting } from './setting-control';
import { editsFor, type SettingField, settingFieldsOf } from './setting-fields';
import { usePortForm } from './use-port-form';

export const settingsPaths = /^(settings\.|pgp\.|description$|contact$|partner$|priority$)/;

/** A type's settings by group, in the order of their declaration, and then the notes that every port has. */
export function SettingsSections({ type }: { type: PortType }): ReactNode {
  const t = useTranslations('ports.form');
  const isAdmin = useHasRole('admin');
  const form = usePortForm();
  const fields = useMemo(() => settingFieldsOf(type), [type]);
  const groups = [...new Set(fields.map(({ traits }) => traits.group))];

  function show(field: SettingField): ReactNode {
    const { shownWhen } = field.traits;
    if (shownWhen && form.valueOf(`settings.${shownWhen.name}`) !== shownWhen.value) return null;
    const isLocked = !isAdmin && definitionOf(type).adminSettings?.some((name) => field.path === `settings.${name}`);
    return <Setting key={field.path} field={field} type={type} lockedHint={isLocked ? t('adminOnly') : undefined} />;
  }

  return (
    <>
      {groups.map((group) => {
        const members = fields.filter(({ traits }) => traits.group === group);
        const advanced = members.filter(({ traits }) => traits.advanced);
        const title = t(`groups.${group === 'receive' ? definitionOf(type).receiveLabel : group}`);
        return (
          <FormSection key={`${type}-${group}`} title={title} hint={t(`groupHints.${group}`)}>
            {members.filter(({ traits }) => !traits.advanced).map(show)}
            {advanced.length > 0 && <Advanced fields={advanced}>{advanced.map(show)}</Advanced>}
          </FormSection>
        );
      })}
      <PgpSection canSend={Boolean(definitionOf(type).sendSetting)} />
      <FormSection title={t('groups.about')} hint={t('groupHints.about')}>
        <PortField path="partner">
          <PartnerInput />
        </PortField>
        <PortField path="priority">
          <Choice
            path="priority"
            options={[...priorities]}
            value={String(form.valueOf('priority') ?? 'normal')}
            onChange={(priority) => form.set('priority', priority)}
          />
        </PortField>
        {['description', 'contact'].map((path) => (
          <PortField key={path} path={path}>
            <TextInput path={path} />
          </PortField>
        ))}
      </FormSection>
    </>
  );
}

/** Folded away, unless one of its fields is in use. */
function Advanced({ fields, children }: { fields: SettingField[]; children: ReactNode }): ReactNode {
  const t = useTranslations('ports.form');
  const form = usePortForm();
  const isUsed = fields.some(
    ({ path, defaultValue }) =>
      form.port?.status.missingSettings.includes(path) ||
      !isSameValue(form.valueOf(path) ?? defaultValue, defaultValue),
  );
  return (
    <Fold label={t('advanced')} startsOpen={isUsed}>
      {children}
    </Fold>
  );
}

/** Tests the settings as they stand in the form, saved or not. */
export function TestSettings({ type }: { type: PortType }): ReactNode {
  const form = usePortForm();
  if (!definitionOf(type).sendSetting) return null;
  const { settings = {} } = patchOf(editsFor(type, form.edits));
  const draft = {
    settings,
    get: (name: string) => form.valueOf(`settings.${name}`),
    set: (name: string, value: unknown) => form.set(`settings.${name}`, value),
  };
  return (
    <TestConnection
      type={type}
      id={form.port?.id}
      draft={form.isDirty || !form.port ? draft : undefined}
      onChecked={form.setFailure}
    />
  );
}
