import { Bell, BellOff, Mail, MessageSquare, Pencil, Send, Trash2, Webhook } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { useTranslations } from 'use-intl';
import { deleteAlertChannel, saveAlertChannel } from '@/app/actions/alerts';
import { useAction } from '@/components/data/use-action';
import { usePartnerCheck } from '@/components/data/use-partner-check';
import { Badge } from '@/components/ui/badge';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Menu, MenuItem } from '@/components/ui/menu';
import { Notice } from '@/components/ui/notice';
import { TestButton } from '@/components/ui/test-button';
import { Time, TimeAgo } from '@/components/ui/time';
import type { ChannelView } from '@/lib/model/contract/alerts';
import { ChannelDialog } from './channel-dialog';
import { useFilterText } from './filter-fields';

export function ChannelRow({ channel }: { channel: ChannelView }): ReactNode {
  const t = useTranslations('settings.alerts');
  const common = useTranslations('common');
  const filterWords = useTranslations('channelFilter');
  const filter = useFilterText()(channel.filter);
  const { id, type, name, enabled, destination, pending, lastSentAt, lastFailure } = channel;
  const [dialog, setDialog] = useState<'edit' | 'delete' | 'turn-off'>();
  const save = useAction(saveAlertChannel);
  const remove = useAction(deleteAlertChannel, { success: t('deleted', { name }) });
  const test = usePartnerCheck('testAlertChannel');

  async function sendTest(): Promise<void> {
    const result = await test.run({ id });
    if (!result?.ok) return;
    const { ok, isPartial, message: description } = result.value;
    if (ok) toast.success(t('testSent', { name }));
    else if (isPartial) toast.warning(t('testPartlySent'), { description });
    else toast.error(t('testFailed', { name }), { description });
  }

  function toggle(): void {
    if (enabled && pending > 0) setDialog('turn-off');
    else void save.run({ id, enabled: !enabled });
  }

  const Icon = type === 'email' ? Mail : type === 'webhook' ? Webhook : MessageSquare;
  const hasRecovered = lastSentAt !== null && lastFailure !== null && lastSentAt > lastFailure.at;
  return (
    <li className="flex flex-wrap items-center gap-3 px-4 py-3">
      <span className="rounded-md border bg-subtle p-2 text-muted">
        <Icon />
      </span>
      <div className="wrap-anywhere min-w-0 flex-1 basis-48">
        <p className="flex flex-wrap items-center gap-2 font-medium">
          {name}
          {!enabled && <Badge icon={BellOff}>{t('off')}</Badge>}
          {pending > 0 && <Badge tone="warning">{t('pending', { count: pending })}</Badge>}
        </p>
        <p className="text-muted text-xs">
          {t(`types.${type}`)} · {destination} ·{' '}
          {lastSentAt ? t.rich('lastSent', { ago: () => <TimeAgo at={lastSentAt} /> }) : t('nothingSent')}
        </p>
        {filter && <p className="line-clamp-2 text-muted text-xs">{filterWords('only', { filter })}</p>}
      </div>
      <TestButton size="sm" icon={Send} className="ml-auto" test={test} onClick={sendTest}>
        {t('sendTest')}
      </TestButton>
      <Menu label={common('actionsFor', { name })}>
        <MenuItem icon={Pencil} onSelect={() => setDialog('edit')}>
          {common('edit')}
        </MenuItem>
        <MenuItem icon={enabled ? BellOff : Bell} onSelect={toggle}>
          {t(enabled ? 'turnOff' : 'turnOn')}
        </MenuItem>
        <MenuItem icon={Trash2} isDanger onSelect={() => setDialog('delete')}>
          {common('delete')}
        </MenuItem>
      </Menu>
      {lastFailure && (
        <Notice
          tone={hasRecovered ? 'neutral' : 'danger'}
          className="w-full text-xs"
          title={t.rich(hasRecovered ? 'pastFailure' : 'lastFailure', { time: () => <Time at={lastFailure.at} /> })}
        >
          {lastFailure.message}
        </Notice>
      )}
      {dialog === 'edit' && <ChannelDialog channel={channel} onClose={() => setDialog(undefined)} />}
      <ConfirmDialog
        open={dialog === 'delete'}
        onOpenChange={() => setDialog(undefined)}
        title={t('deleteTitle', { name })}
        description={t('deleteText', { count: pending })}
        confirmLabel={common('delete')}
        onConfirm={() => remove.run({ id })}
      />
      <ConfirmDialog
        open={dialog === 'turn-off'}
        onOpenChange={() => setDialog(undefined)}
        title={t('turnOffTitle', { name })}
        description={t('deleteText', { count: pending })}
        confirmLabel={t('turnOff')}
        onConfirm={() => save.run({ id, enabled: false })}
      />
    </li>
  );
}
