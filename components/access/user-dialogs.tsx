import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { addUser, resetPassword, setUserRole } from '@/app/actions/access';
import { useAction } from '@/components/data/use-action';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Input } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import type { OutputOf } from '@/lib/model/contract';
import { draftOfGrant, grantOfDraft } from './grant-draft';
import { GrantFields } from './grant-fields';
import { PasswordInput } from './password-input';

export type UserDialogProps = { user: OutputOf<'addUser'>; onClose(): void };

export function AddUserDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useTranslations();
  const [grant, setGrant] = useState(draftOfGrant({ role: 'operator' }));
  const add = useAction(addUser, {
    inline: true,
    success: ({ email }) => t('settings.users.added', { email }),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={t('settings.users.add')}
      submitLabel={t('settings.users.add')}
      action={add}
      onSubmit={(text) => add.run({ email: text('email'), password: text('password'), ...grantOfDraft(grant) })}
      onClose={onClose}
    >
      <Field label={t('shell.login.email')} error={add.fieldErrors.email}>
        <Input name="email" type="email" autoComplete="off" />
      </Field>
      <Field label={t('shell.login.password')} hint={t('shell.login.passwordHint')} error={add.fieldErrors.password}>
        <PasswordInput name="password" />
      </Field>
      <GrantFields draft={grant} errors={add.fieldErrors} onChange={setGrant} />
    </FormDialog>
  );
}

export function ChangeRoleDialog({ user, onClose }: UserDialogProps): ReactNode {
  const t = useTranslations();
  const [grant, setGrant] = useState(draftOfGrant(user));
  const save = useAction(setUserRole, { inline: true, success: t('common.saved'), onSuccess: onClose });
  return (
    <FormDialog
      title={t('settings.users.changeRole')}
      description={user.email}
      submitLabel={t('common.save')}
      action={save}
      onSubmit={() => save.run({ id: user.id, ...grantOfDraft(grant) })}
      onClose={onClose}
    >
      {user.usesSingleSignOn && <Notice>{t('settings.access.sso.managed')}</Notice>}
      <GrantFields draft={grant} errors={save.fieldErrors} onChange={setGrant} />
    </FormDialog>
  );
}

export function ResetPasswordDialog({ user: { email }, onClose }: UserDialogProps): ReactNode {
  const t = useTranslations();
  const reset = useAction(resetPassword, { inline: true, success: t('settings.users.wasReset'), onSuccess: onClose });
  return (
    <FormDialog
      title={t('settings.users.reset')}
      description={t('settings.users.resetText', { email })}
      submitLabel={t('settings.users.reset')}
      action={reset}
      onSubmit={(text) => reset.run({ email, password: text('password') })}
      onClose={onClose}
    >
      <Field label={t('settings.password.new')} hint={t('shell.login.passwordHint')} error={reset.fieldErrors.password}>
        <PasswordInput name="password" />
      </Field>
    </FormDialog>
  );
}
