'use client';

import type { ReactNode } from 'react';
import { useHasRole } from '@/components/data/current-user';
import { usePagedRead } from '@/components/data/use-paged-read';
import { useRead } from '@/components/data/use-read';
import { useCurrentPort } from '@/components/ports/current-port';
import { Card } from '@/components/ui/card';
import { Pager } from '@/components/ui/pager';
import { Loaded } from '@/components/ui/states';
import { BulkBar } from './bulk-bar';
import { DropZone } from './drop-zone';
import { FileFilters, useFileFilter } from './file-filters';
import { FileTable } from './file-table';
import { ReceiveButton } from './receive-button';
import { SendAll } from './send-all';
import { UploadProgress } from './upload-progress';
import { useFileSelection } from './use-file-selection';

export function PortTransactions(): ReactNode {
  const { id: portId, type, canSend, canReceive, status } = useCurrentPort();
  const mayOperate = useHasRole('operator');
  const filter = useFileFilter();
  const input = { ...filter.input, portId };
  const { query, paging } = usePagedRead('listFiles', input);
  const { status: _, ...narrowing } = input;
  const isNarrowed = Boolean(input.search || input.unrouted || input.from || input.until);
  const matches = useRead('countFiles', narrowing, { enabled: isNarrowed, keepPrevious: true }).data;
  const shown = query.data?.items ?? [];
  const selection = useFileSelection(shown, input);
  return (
    <>
      {mayOperate && (canSend || canReceive) && (
        <div className="flex flex-wrap items-center justify-end gap-2">
          {canSend && (
            <>
              <DropZone portId={portId} />
              <SendAll portId={portId} count={status.files.unsent} mayMeanFewer={isNarrowed || !selection.isEmpty} />
            </>
          )}
          {canReceive && <ReceiveButton />}
        </div>
      )}
      {mayOperate && type === 'inbox' && (
        <div className="flex">
          <DropZone portId={portId} />
        </div>
      )}
      <UploadProgress portId={portId} />
      <Card>
        <FileFilters
          filter={filter}
          statuses={type === 'inbox' ? ['error', 'received'] : undefined}
          counts={isNarrowed ? matches : status.files}
        />
        <Loaded query={query}>
          {() => (
            <FileTable files={shown} selection={mayOperate ? selection : undefined} onClearFilters={filter.clear} />
          )}
        </Loaded>
        {!selection.isEmpty && (
          <BulkBar
            filter={input}
            shown={shown}
            selection={selection}
            hasMorePages={Boolean(paging.next ?? paging.previous)}
          />
        )}
        <Pager paging={paging} />
      </Card>
    </>
  );
}
