'use client';

import { Siren } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useNow } from '@/components/data/use-now';
import { useRead } from '@/components/data/use-read';
import { Card } from '@/components/ui/card';
import { Time } from '@/components/ui/time';
import { useWords } from '@/components/ui/use-words';
import type { IncidentView } from '@/lib/model/contract/incidents';
import type { PortView } from '@/lib/model/contract/port-view';
import { Acknowledgement } from './acknowledgement';
import { PartnerMessageButton } from './partner-message';

function Age({ incident: { startedAt } }: { incident: IncidentView }): ReactNode {
  const t = useTranslations('incidents');
  const { duration } = useWords();
  const minutes = Math.floor((useNow(5000) - Date.parse(startedAt)) / 60_000);
  return t.rich('open', {
    time: () => <Time at={startedAt} precision="minutes" />,
    duration: minutes > 0 ? duration(minutes * 60) : 'none',
  });
}

/** Stays after a save has ended backoff, until the partner works again. */
export function OpenIncident({ port }: { port: PortView }): ReactNode {
  const t = useTranslations('incidents');
  const incident = useRead('listIncidents', { portId: port.id, state: 'open' }).data?.items[0];
  if (!incident) return null;
  const { failing, cause } = incident;
  const isDiagnosed = 'cause' in port.status.condition;
  return (
    <Card aria-label={t('title')} className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-2.5">
      <div className="flex min-w-0 flex-1 basis-72 gap-2.5">
        <Siren className="mt-0.5 text-danger" />
        <div className="wrap-anywhere min-w-0">
          <p className="font-semibold">
            <Age incident={incident} />
          </p>
          {!isDiagnosed && <p>{cause.message}</p>}
          <p className="text-muted text-xs">
            {t('endsWhen', { direction: failing.length > 1 ? 'both' : (failing[0] ?? 'send') })}
          </p>
        </div>
      </div>
      <div className="flex min-w-0 max-w-xl flex-wrap items-center gap-2">
        <Acknowledgement incident={incident} />
        <PartnerMessageButton incidentId={incident.id} contact={port.contact} />
      </div>
    </Card>
  );
}
