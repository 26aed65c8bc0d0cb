'use client';

import { Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { holdPort, liftHold } from '@/app/actions/ports';
import { useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Input } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { Time } from '@/components/ui/time';
import type { InputOf } from '@/lib/model/contract';
import type { PortView } from '@/lib/model/contract/port-view';
import type { Result } from '@/lib/model/problem';

/** A hold that is under way or still to come. */
export function HoldNotice({ port }: { port: PortView }): ReactNode {
  const t = useTranslations('backoff.hold');
  const mayOperate = useHasRole('operator');
  const lift = useAction(liftHold, { success: t('lifted') });
  const { hold, state } = port.status;
  if (!hold) return null;
  return (
    <Notice
      tone="accent"
      icon={Wrench}
      title={t.rich(state === 'held' ? 'active' : 'planned', {
        from: () => <Time at={hold.from} precision="minutes" />,
        until: () => <Time at={hold.until} precision="minutes" />,
      })}
      actions={
        mayOperate && (
          <Button isPending={lift.isPending} onClick={() => lift.run({ id: port.id })}>
            {t(state === 'held' ? 'lift' : 'cancel')}
          </Button>
        )
      }
    >
      {hold.reason}
      {port.type === 'inbox' && <p className="text-muted text-xs">{t('inboxExplanation')}</p>}
    </Notice>
  );
}

export function HoldButton({ port }: { port: PortView }): ReactNode {
  const t = useTranslations('backoff.hold');
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button icon={Wrench} onClick={() => setIsOpen(true)}>
        {t('open')}
      </Button>
      {isOpen && (
        <HoldDialog
          title={t('title', { id: port.id })}
          description={port.type === 'inbox' ? t('inboxExplanation') : undefined}
          done={t('set')}
          save={(hold) => holdPort({ ...hold, id: port.id })}
          onClose={() => setIsOpen(false)}
        />
      )}
    </>
  );
}

/** What a date and time box holds, which is in the viewer's zone. Empty is not given. */
function instantOf(local: string): string | undefined {
  return new Date(local).toJSON() ?? undefined;
}

type HoldDialogProps = {
  title: string;
  description?: string;
  done: string;
  save(hold: Omit<InputOf<'holdPort'>, 'id'>): Promise<Result<unknown>>;
  onClose(): void;
};

export function HoldDialog({ title, description, done, save, onClose }: HoldDialogProps): ReactNode {
  const t = useTranslations('backoff.hold');
  const hold = useAction(save, { inline: true, success: done, onSuccess: onClose });
  return (
    <FormDialog
      size="md"
      title={title}
      description={description ?? t('explanation')}
      submitLabel={t('submit')}
      action={hold}
      onClose={onClose}
      onSubmit={(text) =>
        hold.run({
          from: instantOf(text('from')),
          until: instantOf(text('until')) as string,
          reason: text('reason'),
        })
      }
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label={t('from')} hint={t('fromHint')} error={hold.fieldErrors.from}>
          <Input name="from" type="datetime-local" />
        </Field>
        <Field label={t('until')} error={hold.fieldErrors.until}>
          <Input name="until" type="datetime-local" required />
        </Field>
      </div>
      <Field label={t('reason')} error={hold.fieldErrors.reason}>
        <Input name="reason" required autoComplete="off" />
      </Field>
    </FormDialog>
  );
}
