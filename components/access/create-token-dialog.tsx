import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { createToken } from '@/app/actions/access';
import { useAction } from '@/components/data/use-action';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { draftOfGrant, grantOfDraft } from './grant-draft';
import { GrantFields } from './grant-fields';
import { SecretDialog } from './secret-dialog';

const lifetimesInDays = [1, 7, 30, 90, 365];

function expiryOf(days: string): string | null {
  return days ? new Date(Date.now() + Number(days) * 86_400_000).toISOString() : null;
}

export function CreateTokenDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useTranslations('settings.tokens');
  const [grant, setGrant] = useState(draftOfGrant({ role: 'viewer' }));
  const [secret, setSecret] = useState<string>();
  const create = useAction(createToken, { inline: true, onSuccess: ({ token }) => setSecret(token) });
  if (secret) return <SecretDialog title={t('ready')} secret={secret} onClose={onClose} />;
  return (
    <FormDialog
      title={t('create')}
      submitLabel={t('create')}
      action={create}
      onSubmit={(text) => create.run({ name: text('name'), ...grantOfDraft(grant), expiresAt: expiryOf(text('days')) })}
      onClose={onClose}
    >
      <Field label={t('name')} hint={t('nameHint')} error={create.fieldErrors.name}>
        <Input name="name" autoComplete="off" />
      </Field>
      <GrantFields draft={grant} errors={create.fieldErrors} onChange={setGrant} />
      <Field label={t('expires')} error={create.fieldErrors.expiresAt}>
        <Select name="days">
          <option value="">{t('neverExpires')}</option>
          {lifetimesInDays.map((days) => (
            <option key={days} value={days}>
              {t('inDays', { days })}
            </option>
          ))}
        </Select>
      </Field>
    </FormDialog>
  );
}
