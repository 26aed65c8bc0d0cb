'use client';

import { Hand, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { acknowledgeIncident } from '@/app/actions/incidents';
import { useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { AgentName } from '@/components/ui/agent-name';
import { Button, IconButton } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Input } from '@/components/ui/input';
import { TimeAgo } from '@/components/ui/time';
import type { IncidentView } from '@/lib/model/contract/incidents';

type Props = { incident: IncidentView };

/** Who has the incident and their note, or the button that takes it. */
export function Acknowledgement({ incident }: Props): ReactNode {
  const t = useTranslations('incidents.acknowledge');
  const mayOperate = useHasRole('operator');
  const [isOpen, setIsOpen] = useState(false);
  const { acknowledgedBy, acknowledgedAt, note } = incident;
  return (
    <div className="flex min-w-0 items-center gap-1">
      {acknowledgedBy && acknowledgedAt ? (
        <>
          <p className="wrap-anywhere min-w-0">
            <span className="text-muted">
              {t.rich('by', {
                who: () => <AgentName agent={acknowledgedBy} />,
                ago: () => <TimeAgo at={acknowledgedAt} />,
              })}
            </span>
            {note && <span className="block">{note}</span>}
          </p>
          {mayOperate && <IconButton label={t('change')} icon={Pencil} onClick={() => setIsOpen(true)} />}
        </>
      ) : mayOperate ? (
        <Button size="sm" icon={Hand} onClick={() => setIsOpen(true)}>
          {t('submit')}
        </Button>
      ) : (
        <p className="text-muted">{t('nobody')}</p>
      )}
      {isOpen && <AcknowledgeDialog incident={incident} onClose={() => setIsOpen(false)} />}
    </div>
  );
}

function AcknowledgeDialog({ incident, onClose }: Props & { onClose(): void }): ReactNode {
  const t = useTranslations('incidents.acknowledge');
  const acknowledge = useAction(acknowledgeIncident, { inline: true, success: t('done'), onSuccess: onClose });
  return (
    <FormDialog
      size="md"
      title={t('title', { id: incident.portId })}
      description={t('explanation')}
      submitLabel={t('submit')}
      action={acknowledge}
      onClose={onClose}
      onSubmit={(text) => acknowledge.run({ id: incident.id, note: text('note') })}
    >
      <Field label={t('note')} hint={t('noteHint')} error={acknowledge.fieldErrors.note}>
        <Input name="note" autoComplete="off" defaultValue={incident.note} />
      </Field>
    </FormDialog>
  );
}
