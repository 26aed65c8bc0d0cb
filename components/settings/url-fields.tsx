import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { PasswordInput } from '@/components/access/password-input';
import { Checkbox } from '@/components/ui/checkbox';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import type { ChannelType, ChannelView } from '@/lib/model/contract/alerts';

type UrlFieldsProps = { type: Exclude<ChannelType, 'email'>; channel?: ChannelView; errors: Record<string, string> };

export function UrlFields({ type, channel, errors }: UrlFieldsProps): ReactNode {
  const t = useTranslations('settings.alerts');
  const isSigningBot = type === 'dingtalk' || type === 'feishu';
  return (
    <>
      <Field label={t('url')} hint={t(`urlHints.${type}`)} error={errors.url} className="col-span-full">
        <Input name="url" inputMode="url" autoComplete="off" placeholder={channel ? t('kept') : 'https://'} />
      </Field>
      {(isSigningBot || type === 'webhook') && (
        <Field
          label={t('secret')}
          hint={isSigningBot ? t('botSecretHint') : !channel && t('webhookSecretHint')}
          error={errors.secret}
          className="col-span-full"
        >
          <PasswordInput name="secret" placeholder={t(channel?.hasSecret ? 'kept' : 'optional')} />
        </Field>
      )}
      {isSigningBot && channel?.hasSecret && (
        <Field inline label={t('removeSecret')} className="col-span-full">
          <Checkbox name="removesSecret" />
        </Field>
      )}
    </>
  );
}
