import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Badge } from '@/components/ui/badge';
import { PortLink } from '@/components/ui/port-link';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { useWords } from '@/components/ui/use-words';
import type { IncidentView } from '@/lib/model/contract/incidents';

const columns = ['began', 'port', 'length', 'paused', 'cause'] as const;

export function IncidentTable({ incidents }: { incidents: IncidentView[] }): ReactNode {
  const t = useTranslations('reports');
  const agents = useTranslations('common.agents');
  const { duration } = useWords();
  return (
    <Table label={t('incidents')} head={columns.map((column) => <Th key={column}>{t(`columns.${column}`)}</Th>)}>
      {incidents.map(({ acknowledgedBy: by, ...incident }) => (
        <Tr key={incident.id} className="align-top">
          <Td>
            <Time at={incident.startedAt} precision="minutes" />
          </Td>
          <Td>
            <PortLink id={incident.portId} />
            <span className="wrap-anywhere text-muted text-xs">{incident.partner}</span>
          </Td>
          <Td className="whitespace-nowrap tabular-nums">
            {duration(incident.durationSeconds)}{' '}
            {incident.state === 'open' && <Badge tone="danger">{t('ongoing')}</Badge>}
            {incident.heldSeconds > 0 && (
              <span className="block text-muted text-xs">
                {t('held', { duration: duration(incident.heldSeconds) })}
              </span>
            )}
          </Td>
          <Td className="whitespace-nowrap tabular-nums">{duration(incident.pausedSeconds)}</Td>
          <Td className="wrap-anywhere min-w-64 print:min-w-0">
            {incident.cause.message}
            {/* A note is for colleagues, and a printed report may go to the partner. */}
            {by && (
              <span className="block text-muted text-xs print:hidden">
                {[agents(by.kind, { name: by.name }), incident.note].filter(Boolean).join(' · ')}
              </span>
            )}
          </Td>
        </Tr>
      ))}
    </Table>
  );
}
