'use client';

import { Wrench } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { holdPort, liftHold } from '@/app/actions/ports';
import { useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { FormFailure, Notice } from '@/components/ui/notice';
import { Time } from '@/components/ui/time';
import type { PortView } from '@/lib/model/contract/port-view';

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
    </Notice>
  );
}

export function HoldButton({ portId }: { portId: string }): ReactNode {
  const t = useTranslations('backoff.hold');
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button icon={Wrench} onClick={() => setIsOpen(true)}>
        {t('open')}
      </Button>
      <Dialog open={isOpen} onOpenChange={setIsOpen} title={t('title', { id: portId })} description={t('explanation')}>
        <HoldForm portId={portId} onClose={() => setIsOpen(false)} />
      </Dialog>
    </>
  );
}

function HoldForm({ portId, onClose }: { portId: string; onClose(): void }): ReactNode {
  const t = useTranslations('backoff.hold');
  const common = useTranslations('common');
  const hold = useAction(holdPort, { inline: true, success: t('set'), onSuccess: onClose });

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const { from, until, reason } = Object.fromEntries(new FormData(event.currentTarget));
    const instantOf = (local: unknown): string => new Date(String(local)).toJSON();
    hold.run({ id: portId, from: from ? instantOf(from) : undefined, until: instantOf(until), reason: String(reason) });
  }

  return (
    <form onSubmit={submit} noValidate className="space-y-4">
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
      {!hold.failure?.fields && <FormFailure failure={hold.failure} />}
      <DialogFooter>
        <Button onClick={onClose}>{common('cancel')}</Button>
        <Button type="submit" variant="primary" isPending={hold.isPending}>
          {t('submit')}
        </Button>
      </DialogFooter>
    </form>
  );
}
