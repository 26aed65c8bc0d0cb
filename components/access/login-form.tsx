'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { logIn } from '@/app/actions/session';
import { useAction } from '@/components/data/use-action';
import { Field } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { FormFailure } from '@/components/ui/notice';
import { Door } from './door';
import { PasswordInput } from './password-input';

export function LoginForm(): ReactNode {
  const t = useTranslations('shell.login');
  const { run, failure, fieldErrors, isPending } = useAction(logIn, { inline: true });
  return (
    <Door title={t('title')} text={t('text')}>
      <Form className="grid gap-4" onSubmit={(text) => run({ email: text('email'), password: text('password') })}>
        <FormFailure failure={failure} />
        <Field label={t('email')} error={fieldErrors.email}>
          <Input name="email" type="email" autoComplete="username" autoFocus />
        </Field>
        <Field label={t('password')} error={fieldErrors.password}>
          <PasswordInput name="password" autoComplete="current-password" />
        </Field>
        <SubmitButton isPending={isPending}>{t('submit')}</SubmitButton>
      </Form>
      <details className="mt-4 text-muted text-xs">
        <summary className="w-fit hover:text-ink">{t('forgot')}</summary>
        <p className="mt-2">{t('forgotText')}</p>
        <code className="mt-1 block text-ink">npx breakwater user reset-password EMAIL</code>
      </details>
    </Door>
  );
}
