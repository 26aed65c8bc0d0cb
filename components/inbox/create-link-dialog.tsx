import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { createUploadLink } from '@/app/actions/upload-links';
import { SecretDialog } from '@/components/access/secret-dialog';
import { useAction } from '@/components/data/use-action';
import { CopyableText } from '@/components/ui/copy-button';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Input } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { Select } from '@/components/ui/select';
import { defaultLinkDays } from '@/lib/model/contract/upload-links';

const lifetimesInDays = [1, 7, defaultLinkDays, 90, 365];

function warningAbout(url: string): 'localOnly' | 'unencrypted' | null {
  const { hostname, protocol } = new URL(url);
  if (/^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname)) return 'localOnly';
  return protocol === 'http:' ? 'unencrypted' : null;
}

export function CreateLinkDialog({ portId, onClose }: { portId: string; onClose(): void }): ReactNode {
  const t = useTranslations('uploadLinks');
  const [days, setDays] = useState(String(defaultLinkDays));
  const [url, setUrl] = useState<string>();
  const creating = useAction(createUploadLink, { inline: true, onSuccess: (link) => setUrl(link.url) });
  const expiryError = creating.fieldErrors.expiresAt;

  if (url) {
    const warning = warningAbout(url);
    return (
      <SecretDialog title={t('ready')} secret={url} onClose={onClose}>
        <div className="space-y-1.5">
          <p className="text-muted">{t('fromScript')}</p>
          <CopyableText text={`curl --fail-with-body -T FILE ${url}/`} label={t('copyCommand')} />
        </div>
        {warning && <Notice tone="warning">{t(warning)}</Notice>}
      </SecretDialog>
    );
  }

  function submit(text: (name: string) => string): Promise<unknown> {
    const expiry = new Date(days ? Date.now() + Number(days) * 86_400_000 : text('time'));
    return creating.run({ portId, name: text('name'), expiresAt: expiry.toJSON() ?? '' });
  }
  return (
    <FormDialog title={t('create')} submitLabel={t('create')} action={creating} onSubmit={submit} onClose={onClose}>
      <Field label={t('name')} hint={t('nameHint')} error={creating.fieldErrors.name}>
        <Input name="name" autoComplete="off" />
      </Field>
      <Field label={t('expires')} error={days ? expiryError : undefined}>
        <Select value={days} onChange={(event) => setDays(event.target.value)}>
          {lifetimesInDays.map((count) => (
            <option key={count} value={count}>
              {t('inDays', { days: count })}
            </option>
          ))}
          <option value="">{t('atTime')}</option>
        </Select>
      </Field>
      {!days && (
        <Field label={t('time')} error={expiryError}>
          <Input name="time" type="datetime-local" required />
        </Field>
      )}
    </FormDialog>
  );
}
