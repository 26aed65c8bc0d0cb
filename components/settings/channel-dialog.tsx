import { type ReactNode, useState } from 'react';
import { useLocale, useTimeZone, useTranslations } from 'use-intl';
import { createAlertChannel, saveAlertChannel } from '@/app/actions/alerts';
import { SecretDialog } from '@/components/access/secret-dialog';
import { read } from '@/components/data/read';
import { useAction } from '@/components/data/use-action';
import { LanguageSelect } from '@/components/shell/language-select';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import type { InputOf } from '@/lib/model/contract';
import { type ChannelType, type ChannelView, channelTypes } from '@/lib/model/contract/alerts';
import type { Locale } from '@/lib/model/settings';
import { ChannelConflict } from './channel-conflict';
import { channelPatch, ownNameOf } from './channel-edits';
import { FilterFields, filterOf } from './filter-fields';
import { SmtpFields, smtpOf } from './smtp-fields';
import { UrlFields } from './url-fields';

/** A write-only box that is left empty keeps what is saved. */
function channelOf(type: ChannelType, text: (name: string) => string): InputOf<'createAlertChannel'> {
  return {
    type,
    name: text('name'),
    locale: text('locale') as Locale,
    timeZone: text('timeZone'),
    filter: filterOf(text),
    ...(type === 'email'
      ? { smtp: smtpOf(text) }
      : { url: text('url') || undefined, secret: text('removesSecret') ? '' : text('secret') || undefined }),
  };
}

/** Edits the channel, or adds one if there is none. */
export function ChannelDialog({ channel: live, onClose }: { channel?: ChannelView; onClose(): void }): ReactNode {
  const t = useTranslations('settings.alerts');
  const common = useTranslations('common');
  const viewer = { locale: useLocale(), timeZone: useTimeZone() };
  // The fields show the channel as it was when the dialog opened.
  const [channel] = useState(live);
  const [conflicting, setConflicting] = useState<ChannelView>();
  const [type, setType] = useState(channel?.type ?? 'email');
  const [secret, setSecret] = useState<string>();
  const save = useAction(saveAlertChannel, { inline: true, success: common('saved'), onSuccess: onClose });
  const create = useAction(createAlertChannel, {
    inline: true,
    success: t('added'),
    onSuccess: ({ generatedSecret }) => (generatedSecret ? setSecret(generatedSecret) : onClose()),
  });
  const action = channel ? save : create;
  const errors = action.fieldErrors;

  /** A save on top of someone else's is refused, until their changes have been shown. */
  async function saveOver(base: ChannelView, typed: InputOf<'createAlertChannel'>): Promise<void> {
    const known = conflicting ?? base;
    const result = await save.run({ ...channelPatch(typed, base, known), revision: known.revision });
    if (result.ok || result.error.code !== 'channel-changed') return;
    const { items } = await read('listAlertChannels', {}).catch(() => ({ items: [] }));
    const now = items.find(({ id }) => id === base.id);
    if (!now) return;
    setConflicting(now);
    save.reset();
  }

  if (secret) return <SecretDialog title={t('secret')} secret={secret} onClose={onClose} />;
  return (
    <FormDialog
      size="md"
      title={t(channel ? 'edit' : 'add')}
      submitLabel={channel ? common('save') : t('add')}
      action={action}
      onSubmit={(text) => (channel ? saveOver(channel, channelOf(type, text)) : create.run(channelOf(type, text)))}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label={t('type')} error={errors.type}>
          <Select
            disabled={channel !== undefined}
            value={type}
            onChange={(event) => setType(event.target.value as ChannelType)}
          >
            {channelTypes.map((choice) => (
              <option key={choice} value={choice}>
                {t(`types.${choice}`)}
              </option>
            ))}
          </Select>
        </Field>
        <Field label={t('name')} error={errors.name}>
          <Input
            name="name"
            autoComplete="off"
            placeholder={t('optional')}
            defaultValue={channel && ownNameOf(channel)}
          />
        </Field>
        {type === 'email' ? (
          <SmtpFields channel={channel} errors={errors} />
        ) : (
          <UrlFields type={type} channel={channel} errors={errors} />
        )}
        <Field label={t('language')} error={errors.locale}>
          <LanguageSelect name="locale" defaultValue={(channel ?? viewer).locale} />
        </Field>
        <Field label={t('timeZone')} error={errors.timeZone}>
          <Input name="timeZone" list="time-zones" autoComplete="off" defaultValue={(channel ?? viewer).timeZone} />
          <datalist id="time-zones">
            {Intl.supportedValuesOf('timeZone').map((zone) => (
              <option key={zone} value={zone} />
            ))}
          </datalist>
        </Field>
      </div>
      <FilterFields filter={channel?.filter} errors={errors} />
      {channel && conflicting && <ChannelConflict base={channel} now={conflicting} />}
    </FormDialog>
  );
}
