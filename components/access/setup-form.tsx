'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { createFirstAdmin } from '@/app/actions/session';
import { useAction } from '@/components/data/use-action';
import { CopyableText } from '@/components/ui/copy-button';
import { Field } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { FormFailure } from '@/components/ui/notice';
import { Door } from './door';
import { PasswordInput } from './password-input';

export function SetupForm({ code }: { code: string }): ReactNode {
  const t = useTranslations('shell');
  const { run, failure, fieldErrors, isPending } = useAction(createFirstAdmin, { inline: true });
  return (
    <Door title={t('setup.title')} text={t('setup.text')}>
      <Form className="grid gap-4" onSubmit={(text) => run({ code, email: text('email'), password: text('password') })}>
        <FormFailure failure={failure} />
        <Field label={t('login.email')} error={fieldErrors.email}>
          <Input name="email" type="email" autoComplete="username" autoFocus />
        </Field>
        <Field label={t('login.password')} hint={t('login.passwordHint')} error={fieldErrors.password}>
          <PasswordInput name="password" />
        </Field>
        <SubmitButton isPending={isPending}>{t('setup.submit')}</SubmitButton>
      </Form>
    </Door>
  );
}

export function SetupNeeded(): ReactNode {
  const t = useTranslations('shell.setup');
  return (
    <Door title={t('neededTitle')} text={t('neededText')}>
      <p className="mb-2 text-muted">{t('neededCommand')}</p>
      <CopyableText text="npx breakwater user add EMAIL --role admin" />
    </Door>
  );
}
