'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { previewRoutes } from '@/app/actions/routes';
import { Badge } from '@/components/ui/badge';
import { Field } from '@/components/ui/field';
import { FileButton } from '@/components/ui/file-button';
import { Input, Textarea } from '@/components/ui/input';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { OutputOf } from '@/lib/model/contract';
import type { PortView } from '@/lib/model/contract/port-view';
import type { Route } from '@/lib/model/port';
import { headBytes } from '@/lib/model/routes';
import { keepFromSubmitting, sampleOf } from './sample';
import { useSettled } from './use-settled';

type RoutePreviewProps = { port: PortView; routes: Route[]; forwardTo: string | null };

/** Tries the routes as they are typed, on a sample or on the last files received. */
export function RoutePreview({ port, routes, forwardTo }: RoutePreviewProps): ReactNode {
  const t = useTranslations('routes.preview');
  const [sample, setSample] = useState({ path: '', text: '' });
  const samples = sample.path.trim() ? [{ ...sampleOf(sample.path), text: sample.text }] : undefined;
  const input = useSettled({ portId: port.id, routes, forwardTo, samples });
  const { data: answer } = useQuery({
    queryKey: ['previewRoutes', input, port.status.lastReceivedAt],
    queryFn: () => previewRoutes(input),
    placeholderData: keepPreviousData,
  });
  const files = answer?.ok ? answer.value.files : [];

  async function tryFile([file]: File[]): Promise<void> {
    if (file) setSample({ path: file.name, text: await file.slice(0, headBytes).text() });
  }

  function note(): string | undefined {
    if (answer?.ok === false)
      return (
        Object.entries(answer.error.fields ?? {}).find(([path]) => path.startsWith('samples'))?.[1] ?? t('incomplete')
      );
    return answer && !samples ? t(files.length > 0 ? 'last' : 'none') : undefined;
  }

  return (
    <section aria-label={t('title')} className="col-span-full min-w-0 overflow-clip rounded-lg border">
      <div className="grid items-start gap-3 p-3 sm:grid-cols-2">
        <div className="col-span-full flex items-center justify-between gap-3">
          <h3 className="font-semibold">{t('title')}</h3>
          <FileButton size="sm" onFiles={tryFile}>
            {t('choose')}
          </FileButton>
        </div>
        <Field label={t('sampleName')}>
          <Input
            autoComplete="off"
            value={sample.path}
            onKeyDown={keepFromSubmitting}
            onChange={(event) => setSample({ ...sample, path: event.target.value })}
          />
        </Field>
        <Field label={t('sampleText')}>
          <Textarea
            rows={1}
            maxLength={headBytes}
            className="min-h-8"
            value={sample.text}
            onChange={(event) => setSample({ ...sample, text: event.target.value })}
          />
        </Field>
        <p className="col-span-full text-muted text-xs empty:hidden">{note()}</p>
      </div>
      {files.length > 0 && (
        <Table
          label={t('title')}
          head={(['file', 'route', 'to'] as const).map((column) => <Th key={column}>{t(column)}</Th>)}
        >
          {files.map((file) => (
            <PreviewRow key={file.fileId} file={file} />
          ))}
        </Table>
      )}
    </section>
  );
}

function PreviewRow({ file }: { file: OutputOf<'previewRoutes'>['files'][number] }): ReactNode {
  const t = useTranslations('routes');
  const { name, folder, route, copies } = file;
  return (
    <Tr className="align-top">
      <Td className="wrap-anywhere">
        {folder && <span className="text-muted">{folder}/</span>}
        {name}
        {!file.hasContent && <p className="text-muted text-xs">{t('preview.expired')}</p>}
      </Td>
      <Td className="text-muted tabular-nums">{route === null ? '–' : route + 1}</Td>
      <Td className="wrap-anywhere">
        {copies.map((copy) => (
          <p key={copy.portId}>
            <span className="font-medium">{copy.portId}</span>{' '}
            {copy.name === null && <Badge tone="danger">{t('preview.noPort')}</Badge>}
            {copy.name !== name && <span className="font-mono text-muted text-xs">{copy.name}</span>}
          </p>
        ))}
        {file.unrouted ? (
          <Badge tone="warning">{t('unrouted.badge')}</Badge>
        ) : (
          copies.length === 0 && t('preview.stays')
        )}
      </Td>
    </Tr>
  );
}
