'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { DeadlinesSection } from '@/components/deadlines/deadlines-section';
import { useCurrentPort } from '@/components/ports/current-port';
import { useFirstReceive } from '@/components/ports/first-receive';
import { FormSection } from '@/components/ports/form/form-section';
import { DurationField, NumberInput, PortField } from '@/components/ports/form/port-field';
import { SaveForm } from '@/components/ports/form/save-form';
import { usePortFormState } from '@/components/ports/form/use-port-form';
import { LeftOutNotice } from '@/components/ports/left-out-notice';
import { OutgoingSection } from '@/components/routes/outgoing-section';
import { RetentionSection } from '@/components/routes/retention-section';
import { RoutesSection } from '@/components/routes/routes-section';
import { automationSchema } from '@/lib/model/port';
import { definitionOf } from '@/lib/model/port-types';
import { destinationsOf } from '@/lib/model/routes';
import { BackoffSection } from './backoff-section';
import { ReceiveSection, SendSection } from './direction-sections';
import { StatusCards } from './status-card';

const shownPaths = /^(automation|backoffPolicy|alertLimits|deadlines)\./;
const defaults = automationSchema.parse({});

export function PortAutomation(): ReactNode {
  const t = useTranslations('automation');
  const port = useCurrentPort();
  const form = usePortFormState(port);
  const firstReceive = useFirstReceive(port);
  const beforeSave = (save: () => void): void =>
    form.edits['automation.receiveSchedule'] ? firstReceive.ask(save) : save();
  const { acceptsIncoming, sendSetting } = definitionOf(port.type);
  /** An inbox starts no transfer, so it has no schedule, retry or backoff. */
  const connects = sendSetting !== undefined;
  return (
    <>
      <StatusCards port={port} />
      <LeftOutNotice port={port} isUrgent={false} />
      <SaveForm port={port} form={form} shownPaths={shownPaths} beforeSave={beforeSave}>
        {connects && <SendSection port={port} />}
        {port.canSend && <OutgoingSection portId={port.id} />}
        {!acceptsIncoming && <ReceiveSection port={port} />}
        {(port.canReceive || acceptsIncoming || destinationsOf(port.automation).length > 0) && (
          <RoutesSection port={port} />
        )}
        <DeadlinesSection port={port} />
        {connects && (
          <FormSection title={t('transfers.title')} hint={t('transfers.hint')}>
            <DurationField path="automation.retryIntervalSeconds" placeholder={defaults.retryIntervalSeconds} />
            <DurationField path="automation.timeoutSeconds" placeholder={defaults.timeoutSeconds} />
            <PortField path="automation.maxAttempts">
              <NumberInput path="automation.maxAttempts" placeholder={String(defaults.maxAttempts)} />
            </PortField>
            <PortField path="automation.concurrency">
              <NumberInput
                path="automation.concurrency"
                placeholder={String(definitionOf(port.type).defaultConcurrency)}
              />
            </PortField>
          </FormSection>
        )}
        {connects && <BackoffSection port={port} />}
        <RetentionSection />
        <FormSection title={t('alerts.title')} hint={t('alerts.hint')}>
          {connects && <DurationField path="alertLimits.oldestUnsentSeconds" />}
          <DurationField path="alertLimits.sinceReceivedSeconds" />
        </FormSection>
      </SaveForm>
      {firstReceive.dialog}
    </>
  );
}
