import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/select';
import { type Role, roles } from '@/lib/model/actor';
import { type GrantDraft, grantOfDraft, isLimited } from './grant-draft';
import { NameListField } from './name-list-field';

type GrantFieldsProps = {
  draft: GrantDraft;
  errors: Record<string, string>;
  /** What stands before these fields in the errors' paths. */
  within?: string;
  onChange(draft: GrantDraft): void;
};

export function GrantFields({ draft, errors, within = '', onChange }: GrantFieldsProps): ReactNode {
  const t = useTranslations();
  const { role } = draft;
  const errorOf = (name: string): string | undefined =>
    Object.entries(errors).find(([path]) => path.startsWith(within + name))?.[1];
  const { ports, partners } = grantOfDraft(draft);
  // The operation's own words for this are for the API.
  const portsError =
    errorOf('ports') && (ports?.length || partners?.length ? errorOf('ports') : t('settings.access.scope.empty'));
  return (
    <>
      <Field label={t('settings.role')} hint={t(`settings.roleHints.${role}`)}>
        <Select value={role} onChange={(event) => onChange({ ...draft, role: event.target.value as Role })}>
          {roles.map((choice) => (
            <option key={choice} value={choice}>
              {t(`common.roles.${choice}`)}
            </option>
          ))}
        </Select>
      </Field>
      {(role === 'viewer' || role === 'operator') && (
        <Field label={t('settings.access.scope.label')}>
          <Select
            value={draft.isLimited ? 'some' : 'all'}
            onChange={(event) => onChange({ ...draft, isLimited: event.target.value === 'some' })}
          >
            <option value="all">{t('settings.access.scope.all')}</option>
            <option value="some">{t('settings.access.scope.some')}</option>
          </Select>
        </Field>
      )}
      {isLimited(draft) && (
        <>
          <NameListField
            of="ports"
            names={draft.ports}
            error={portsError}
            onChange={(names) => onChange({ ...draft, ports: names })}
          />
          <NameListField
            of="partners"
            names={draft.partners}
            hint={t('settings.access.scope.partnersHint')}
            error={errorOf('partners')}
            onChange={(names) => onChange({ ...draft, partners: names })}
          />
        </>
      )}
    </>
  );
}
