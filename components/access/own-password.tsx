'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { changeOwnPassword } from '@/app/actions/session';
import { useCurrentUser } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { Card, CardBody, CardFooter } from '@/components/ui/card';
import { Field } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import { FormFailure, Notice } from '@/components/ui/notice';
import { PasswordInput } from './password-input';

export function OwnPassword(): ReactNode {
  const t = useTranslations();
  const { name, lacksPassword } = useCurrentUser();
  const change = useAction(changeOwnPassword, { inline: true, success: t('settings.password.changed') });
  if (lacksPassword) return <Notice className="max-w-lg">{t('settings.access.sso.noPassword')}</Notice>;
  return (
    <Card
      title={t('settings.password.title')}
      description={t('settings.password.text', { email: name })}
      className="max-w-lg"
    >
      <Form
        onSubmit={async (text, form) => {
          const { ok } = await change.run({ current: text('current'), password: text('password') });
          if (ok) form.reset();
        }}
      >
        <CardBody className="grid gap-4">
          {/* Tells a password manager whose password this is. */}
          <input hidden readOnly autoComplete="username" value={name} />
          <Field label={t('settings.password.current')} error={change.fieldErrors.current}>
            <PasswordInput name="current" autoComplete="current-password" />
          </Field>
          <Field
            label={t('settings.password.new')}
            hint={t('shell.login.passwordHint')}
            error={change.fieldErrors.password}
          >
            <PasswordInput name="password" />
          </Field>
          <FormFailure failure={change.failure} />
        </CardBody>
        <CardFooter>
          <SubmitButton isPending={change.isPending}>{t('settings.password.title')}</SubmitButton>
        </CardFooter>
      </Form>
    </Card>
  );
}
