'use client';

import { ArrowRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import type { OutputOf } from '@/lib/model/contract';
import { mask } from '@/lib/model/port-types/hidden-parts';
import { useFieldWords } from './form/use-field-words';

export type ImportedPort = OutputOf<'importPorts'>['ports'][number];

export const isChanged = ({ action }: ImportedPort): boolean => action === 'create' || action === 'update';

const tones = { invalid: 'danger', update: 'warning', create: 'success', unchanged: 'neutral' } as const;
const pageRows = 200;

/** What needs a look comes first. */
function rankOf({ action, needsSecret, startsReceiving }: ImportedPort): number {
  return [action === 'invalid', needsSecret, action === 'update', startsReceiving, action === 'create', true].indexOf(
    true,
  );
}

export function ImportPreview({ ports }: { ports: ImportedPort[] }): ReactNode {
  const t = useTranslations('ports.import');
  const [shownRows, setShownRows] = useState(pageRows);
  const ranked = ports
    .map((port, position) => ({ ...port, position }))
    .sort((one, other) => rankOf(one) - rankOf(other));
  const counts = { create: 0, update: 0, unchanged: 0, invalid: 0 };
  for (const { action } of ports) counts[action]++;
  const incomplete = ports.filter(({ needsSecret }) => needsSecret).length;
  const receiving = ports.filter(({ startsReceiving }) => startsReceiving).length;
  return (
    <div className="overflow-clip rounded-lg border">
      <div role="status" className="bg-canvas px-3 py-2">
        <p className="font-medium">{t('summary', counts)}</p>
        {incomplete > 0 && <p className="text-warning">{t('incomplete', { count: incomplete })}</p>}
        {receiving > 0 && <p>{t('receiving', { count: receiving })}</p>}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <ul tabIndex={0} aria-label={t('title')} className="max-h-[45vh] overflow-y-auto">
        {ranked.slice(0, shownRows).map((port) => (
          <PreviewRow key={port.position} port={port} />
        ))}
        {ports.length > shownRows && (
          <li className="border-t px-3 py-2">
            <Button size="sm" onClick={() => setShownRows(shownRows + pageRows)}>
              {t('more', { count: ports.length - shownRows })}
            </Button>
          </li>
        )}
      </ul>
    </div>
  );
}

function PreviewRow({ port }: { port: ImportedPort }): ReactNode {
  const t = useTranslations('ports.import');
  const csv = useTranslations('portImport');
  const words = useFieldWords();
  const fields = useFormatter().list(port.missingSettings.map(words.label));
  return (
    <li className="wrap-anywhere space-y-1 border-t px-3 py-2">
      <p className="flex items-start justify-between gap-3 font-medium">
        <span>
          {port.row && <span className="mr-2 font-normal text-muted">{csv('row', { row: port.row })}</span>} {port.id}
        </span>{' '}
        <Badge tone={tones[port.action]}>{t(`actions.${port.action}`)}</Badge>
      </p>
      {port.action === 'update' &&
        port.changes.map(({ path, from, to }) => (
          <p key={path} className="text-xs">
            <span className="mr-2 text-muted">{words.label(path)}</span> {words.value(path, from)}{' '}
            <ArrowRight role="img" aria-label={t('becomes')} className="inline size-3 text-muted" />{' '}
            {words.newValue(path, to)} {from === to && to !== mask && t('hiddenPartChanges')}
          </p>
        ))}
      {Object.entries(port.problems).map(([path, message]) => (
        <p key={path} className="text-danger text-xs">
          <span className="mr-2 font-medium">{words.label(path)}</span> {message}
        </p>
      ))}
      {port.needsSecret && <p className="text-warning text-xs">{t('missing', { fields })}</p>}
      {port.startsReceiving && <p className="text-muted text-xs">{t('startsReceiving')}</p>}
    </li>
  );
}
