'use client';

import { Inbox, SearchX } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useHasRole } from '@/components/data/current-user';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { PortLink } from '@/components/ui/port-link';
import { EmptyState } from '@/components/ui/states';
import { SteadyRows } from '@/components/ui/steady-rows';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { useWords } from '@/components/ui/use-words';
import type { FileView } from '@/lib/model/contract/files';
import { FileMenu } from './file-actions';
import { FileStatusBadge, UnroutedBadge, WaitingReason } from './file-status';
import type { FileSelection } from './use-file-selection';

type Columns = { showsPort?: boolean; selection?: FileSelection };

/** `onClearFilters` is given while a filter is set. */
type FileTableProps = Columns & { files: FileView[]; onClearFilters?(): void };

export function FileTable({ files, ...props }: FileTableProps): ReactNode {
  return <SteadyRows rows={files}>{(shown) => <FileRows files={shown} {...props} />}</SteadyRows>;
}

function FileRows({ files, onClearFilters, ...columns }: FileTableProps): ReactNode {
  const t = useTranslations('files.table');
  const all = useTranslations();
  const mayOperate = useHasRole('operator');
  const { showsPort, selection } = columns;
  if (files.length === 0) {
    if (!onClearFilters) return <EmptyState icon={Inbox} title={t('emptyTitle')} description={t('emptyText')} />;
    return (
      <EmptyState icon={SearchX} title={t('noMatchTitle')} description={t('noMatchText')}>
        <Button onClick={onClearFilters}>{all('common.clearFilters')}</Button>
      </EmptyState>
    );
  }
  const head = (
    <>
      {selection && (
        <Th className="w-0 pr-0">
          <span className="sr-only">{t('selectAll')}</span>
          <Checkbox
            aria-label={t('selectAll')}
            checked={
              files.filter(selection.canTick).every(selection.has) || (files.some(selection.has) && 'indeterminate')
            }
            onCheckedChange={(checked) => selection.tick(files, checked === true)}
          />
        </Th>
      )}
      <Th>{t('name')}</Th>
      {showsPort && <Th className="max-md:hidden">{t('port')}</Th>}
      <Th>{t('status')}</Th>
      <Th className="max-md:hidden">{t('details')}</Th>
      <Th className="text-right max-md:hidden">{all('files.page.attempts')}</Th>
      <Th className="text-right max-xl:hidden">{t('size')}</Th>
      <Th className="max-xl:hidden">{t('created')}</Th>
      {mayOperate && (
        <Th className="w-0">
          <span className="sr-only">{all('common.actions')}</span>
        </Th>
      )}
    </>
  );
  return (
    <Table label={all('files.title')} head={head}>
      {files.map((file) => (
        <FileRow key={file.id} file={file} hasMenu={mayOperate} {...columns} />
      ))}
    </Table>
  );
}

function FileRow({ file, hasMenu, showsPort, selection }: Columns & { file: FileView; hasMenu: boolean }): ReactNode {
  const t = useTranslations('files');
  const { bytes } = useWords();
  const { id, name, waiting, cause, deliveredAt } = file;
  const details = (
    <div className="wrap-anywhere text-muted text-xs">
      {waiting && <WaitingReason waiting={waiting} />}
      {file.status === 'success' && deliveredAt && t.rich('table.delivered', { time: () => <Time at={deliveredAt} /> })}
      {cause && <p className={waiting?.reason === 'name-taken' ? undefined : 'text-danger'}>{cause.message}</p>}
    </div>
  );
  return (
    <Tr>
      {selection && (
        <Td className="pr-0">
          <Checkbox
            aria-label={t('table.select', { name })}
            checked={selection.has(file)}
            disabled={!selection.canTick(file)}
            onCheckedChange={(checked) => selection.tick([file], checked === true)}
          />
        </Td>
      )}
      <Td className="md:min-w-48 md:max-w-80">
        <Link href={`/files/${id}`} prefetch={false} className="link wrap-anywhere">
          {name}
        </Link>{' '}
        {file.possibleDuplicate && <Badge tone="warning">{t('page.duplicate')}</Badge>}
        <div className="md:hidden">
          {showsPort && <p className="wrap-anywhere text-xs">{file.portId}</p>}
          {details}
        </div>
      </Td>
      {showsPort && (
        <Td className="max-md:hidden">
          <PortLink id={file.portId} />
        </Td>
      )}
      <Td>
        <FileStatusBadge status={file.status} /> {file.unrouted && <UnroutedBadge />}
      </Td>
      <Td className="max-w-96 max-md:hidden">{details}</Td>
      <Td className="text-right text-muted tabular-nums max-md:hidden">{file.attempts}</Td>
      <Td className="whitespace-nowrap text-right text-muted tabular-nums max-xl:hidden">{bytes(file.size)}</Td>
      <Td className="text-muted max-xl:hidden">
        <Time at={file.createdAt} />
      </Td>
      {hasMenu && (
        <Td className="py-0 pl-0">
          <FileMenu file={file} onDeleted={() => selection?.forget(file)} />
        </Td>
      )}
    </Tr>
  );
}
