import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { PasswordInput } from '@/components/access/password-input';
import { addressHandlers } from '@/components/ports/form/address-handlers';
import { Field } from '@/components/ui/field';
import { Input, Textarea } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import type { InputOf } from '@/lib/model/contract';
import type { ChannelView } from '@/lib/model/contract/alerts';
import { spreadSmtpAddress } from '@/lib/model/port-types/pasted';

const usualTcpPorts = { starttls: 587, implicit: 465, none: 25 };
type Tls = keyof typeof usualTcpPorts;

export function smtpOf(text: (name: string) => string): InputOf<'createAlertChannel'>['smtp'] {
  const tls = text('tls') as Tls;
  return {
    host: text('host'),
    tcpPort: Number(text('tcpPort').trim() || usualTcpPorts[tls]),
    tls,
    username: text('username'),
    password: text('password') || undefined,
    caCertificate: text('caCertificate'),
    from: text('from'),
    to: text('to')
      .split(/[,;，；、\n]/)
      .map((address) => address.trim())
      .filter(Boolean),
  };
}

export function SmtpFields({ channel, errors }: { channel?: ChannelView; errors: Record<string, string> }): ReactNode {
  const t = useTranslations('settings.alerts');
  const smtp = channel?.smtp;
  const [tls, setTls] = useState<Tls>(smtp?.tls ?? 'starttls');
  const recipientsError = Object.entries(errors).find(([path]) => /^smtp\.to\b/.test(path))?.[1];
  const { afterChange, ...hostHandlers } = addressHandlers(({ form, value }) => {
    const { tls: mode, ...parts } = spreadSmtpAddress({ host: value }) as { tls?: Tls };
    if (mode) setTls(mode);
    for (const [name, part] of Object.entries(parts)) {
      const input = form?.elements.namedItem(name);
      if (input instanceof HTMLInputElement) input.value = String(part);
    }
  });
  return (
    <>
      <Field label={t('smtp.to')} hint={t('smtp.toHint')} error={recipientsError} className="col-span-full">
        <Input name="to" inputMode="email" defaultValue={smtp?.to.join(', ')} />
      </Field>
      <Field label={t('smtp.from')} error={errors['smtp.from']}>
        <Input name="from" inputMode="email" placeholder="breakwater@example.com" defaultValue={smtp?.from} />
      </Field>
      <Field label={t('smtp.host')} error={errors['smtp.host']}>
        <Input
          name="host"
          placeholder="smtp.example.com"
          defaultValue={smtp?.host}
          onChange={afterChange}
          {...hostHandlers}
        />
      </Field>
      <Field label={t('smtp.tls')} error={errors['smtp.tls']}>
        <Select name="tls" value={tls} onChange={(event) => setTls(event.target.value as Tls)}>
          {(Object.keys(usualTcpPorts) as Tls[]).map((mode) => (
            <option key={mode} value={mode}>
              {t(`smtp.modes.${mode}`)}
            </option>
          ))}
        </Select>
      </Field>
      <Field label={t('smtp.tcpPort')} error={errors['smtp.tcpPort']}>
        <Input
          name="tcpPort"
          inputMode="numeric"
          placeholder={String(usualTcpPorts[tls])}
          defaultValue={smtp?.tcpPort}
        />
      </Field>
      <Field label={t('smtp.username')} error={errors['smtp.username']}>
        <Input name="username" autoComplete="off" placeholder={t('optional')} defaultValue={smtp?.username} />
      </Field>
      <Field label={t('smtp.password')} error={errors['smtp.password']}>
        <PasswordInput name="password" placeholder={t(channel?.hasSecret ? 'kept' : 'optional')} />
      </Field>
      <Field
        label={t('smtp.ca')}
        hint={t('smtp.caHint')}
        error={errors['smtp.caCertificate']}
        className={tls === 'none' ? 'hidden!' : 'col-span-full'}
      >
        <Textarea
          name="caCertificate"
          rows={2}
          className="font-mono"
          placeholder={t('optional')}
          defaultValue={smtp?.caCertificate}
        />
      </Field>
    </>
  );
}
