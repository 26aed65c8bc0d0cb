'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { logIn } from '@/app/actions/session';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import { Input } from '@/components/ui/input';
import { FormFailure, Notice } from '@/components/ui/notice';
import type { SsoFailure } from '@/lib/model/contract/single-sign-on';
import { Door } from './door';
import { PasswordInput } from './password-input';

function PasswordForm({ hasFocus }: { hasFocus: boolean }): ReactNode {
  const t = useTranslations('shell.login');
  const { run, failure, fieldErrors, isPending } = useAction(logIn, { inline: true });
  return (
    <>
      <Form className="grid gap-4" onSubmit={(text) => run({ email: text('email'), password: text('password') })}>
        <FormFailure failure={failure} />
        <Field label={t('email')} error={fieldErrors.email}>
          <Input name="email" type="email" autoComplete="username" autoFocus={hasFocus} />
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
    </>
  );
}

type LoginFormProps = { allowsPasswords: boolean; ssoUrl: string | null; ssoFailure?: SsoFailure };

export function LoginForm({ allowsPasswords, ssoUrl, ssoFailure }: LoginFormProps): ReactNode {
  const t = useTranslations('shell.login');
  const sso = useTranslations('settings.access.sso');
  return (
    <Door title={t('title')} text={ssoUrl ? sso('loginText') : t('text')}>
      {ssoUrl && (
        <div className="grid gap-4">
          {ssoFailure && (
            <Notice tone="danger" role="alert">
              {sso(`failures.${ssoFailure}`)}
            </Notice>
          )}
          <Button variant="primary" asChild>
            <a href={ssoUrl}>{sso('logIn')}</a>
          </Button>
          {allowsPasswords && <p className="mb-4 border-t pt-4 text-center text-muted text-xs">{sso('or')}</p>}
        </div>
      )}
      {allowsPasswords && <PasswordForm hasFocus={!ssoUrl} />}
    </Door>
  );
}
