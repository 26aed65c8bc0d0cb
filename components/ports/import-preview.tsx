'use client';

import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Badge } from '@/components/ui/badge';
import type { OutputOf } from '@/lib/model/contract';
import { useFieldWords } from './form/use-field-words';

export type ImportedPort = OutputOf<'importPorts'>['ports'][number];

/** In the order shown: what needs a look comes first. */
const tones = { invalid: 'danger', update: 'warning', create: 'success', unchanged: 'neutral' } as const;
const mostShown = 200;

export function ImportPreview({ ports }: { ports: ImportedPort[] }): ReactNode {
  const t = useTranslations('ports.import');
  const numbered = ports.map((port, position) => ({ ...port, position }));
  const having = (action: string): typeof numbered => numbered.filter((port) => port.action === action);
  const counts = {
    create: having('create').length,
    update: having('update').length,
    unchanged: having('unchanged').length,
    invalid: having('invalid').length,
  };
  return (
    <div className="overflow-clip rounded-lg border">
      <p role="status" className="bg-canvas px-3 py-2 font-medium">
        {t('summary', counts)}
      </p>
      <ul>
        {Object.keys(tones)
          .flatMap(having)
          .slice(0, mostShown)
          .map((port) => (
            <PreviewRow key={port.position} port={port} />
          ))}
      </ul>
      {ports.length > mostShown && (
        <p className="border-t px-3 py-2 text-muted">{t('more', { count: ports.length - mostShown })}</p>
      )}
    </div>
  );
}

function PreviewRow({ port }: { port: ImportedPort }): ReactNode {
  const t = useTranslations('ports.import');
  const words = useFieldWords();
  return (
    <li className="wrap-anywhere space-y-1 border-t px-3 py-2">
      <p className="flex items-start justify-between gap-3 font-medium">
        {port.id} <Badge tone={tones[port.action]}>{t(`actions.${port.action}`)}</Badge>
      </p>
      {port.action === 'update' &&
        port.changes.map(({ path, from, to }) => (
          <p key={path} className="text-xs">
            <span className="mr-2 text-muted">{words.label(path)}</span> {words.value(path, from)}{' '}
            <ArrowRight role="img" aria-label={t('becomes')} className="inline size-3 text-muted" />{' '}
            {words.value(path, to)}
          </p>
        ))}
      {Object.entries(port.problems).map(([path, message]) => (
        <p key={path} className="text-danger text-xs">
          <span className="mr-2 font-medium">{words.label(path)}</span> {message}
        </p>
      ))}
      {port.needsSecret && <p className="text-warning text-xs">{t('needsSecret')}</p>}
    </li>
  );
}
