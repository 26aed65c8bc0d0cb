import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/select';
import { type Role, roles } from '@/lib/model/actor';

export function RoleField({ role, onChange }: { role: Role; onChange(role: Role): void }): ReactNode {
  const t = useTranslations();
  return (
    <Field label={t('settings.role')} hint={t(`settings.roleHints.${role}`)}>
      <Select value={role} onChange={(event) => onChange(event.target.value as Role)}>
        {roles.map((choice) => (
          <option key={choice} value={choice}>
            {t(`common.roles.${choice}`)}
          </option>
        ))}
      </Select>
    </Field>
  );
}
