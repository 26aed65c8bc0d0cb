'use client';

import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { FormSection } from '@/components/ports/form/form-section';
import { usePortForm } from '@/components/ports/form/use-port-form';
import { ChoiceCards } from '@/components/ui/choice-cards';
import { Field } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { portPath } from '@/components/ui/port-link';
import { Switch } from '@/components/ui/switch';
import type { PortView } from '@/lib/model/contract/port-view';
import { type Automation, automationSchema } from '@/lib/model/port';
import { definitionOf } from '@/lib/model/port-types';
import { firstSchedule, ScheduleEditor } from './schedule-editor';
import { SkipExisting } from './skip-existing';

function Unconfigured({ port, message }: { port: PortView; message: 'send.noTarget' | 'receive.noSource' }): ReactNode {
  const link = (text: ReactNode): ReactNode => (
    <Link href={portPath(port.id, 'settings')} className="link underline">
      {text}
    </Link>
  );
  return <Notice className="col-span-full">{useTranslations('automation').rich(message, { link })}</Notice>;
}

export function SendSection({ port }: { port: PortView }): ReactNode {
  const t = useTranslations();
  const form = usePortForm();
  const mode = form.valueOf('automation.send') as Automation['send'];

  function choose(next: Automation['send']): void {
    form.set('automation.send', next);
    if (next !== 'scheduled') form.revert('automation.sendSchedule');
    else form.set('automation.sendSchedule', port.automation.sendSchedule ?? firstSchedule);
  }

  const choices = automationSchema.shape.send.unwrap().options.map((value) => ({
    value,
    label: t(`portFields.send.options.${value}`),
    hint: t(`automation.send.modes.${value}`),
  }));
  return (
    <FormSection title={t('automation.names.send')} hint={t('automation.send.hint')}>
      {!port.canSend && <Unconfigured port={port} message="send.noTarget" />}
      <ChoiceCards
        label={t('portFields.send.label')}
        className="sm:grid-cols-3"
        value={mode}
        choices={choices}
        onChange={choose}
      />
      {mode === 'scheduled' && <ScheduleEditor direction="send" />}
    </FormSection>
  );
}

export function ReceiveSection({ port }: { port: PortView }): ReactNode {
  const t = useTranslations('automation');
  const form = usePortForm();
  const isOn = form.valueOf('automation.receiveSchedule') !== null;
  const turn = (on: boolean): void =>
    form.set('automation.receiveSchedule', on ? (port.automation.receiveSchedule ?? firstSchedule) : null);
  return (
    <FormSection title={t(`names.${definitionOf(port.type).receiveLabel}`)} hint={t('receive.hint')}>
      {!port.canReceive && <Unconfigured port={port} message="receive.noSource" />}
      <Field inline label={t('receive.enable')} className="col-span-full">
        <Switch checked={isOn} onCheckedChange={turn} />
      </Field>
      {isOn && <ScheduleEditor direction="receive" />}
      {port.canReceive && port.status.lastReceivedAt === null && <SkipExisting port={port} />}
    </FormSection>
  );
}
