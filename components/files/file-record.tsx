'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { StatusIndicator } from '@/components/backoff/status-indicator';
import { isMissing } from '@/components/data/is-missing';
import { useRead } from '@/components/data/use-read';
import { AgentName } from '@/components/ui/agent-name';
import { Card } from '@/components/ui/card';
import { CopyableText } from '@/components/ui/copy-button';
import { Fact, Facts } from '@/components/ui/facts';
import { PortLink } from '@/components/ui/port-link';
import { Time } from '@/components/ui/time';
import { useWords } from '@/components/ui/use-words';
import type { FileView } from '@/lib/model/contract/files';

/** The proof of what was moved, when, where to and by whom. */
export function FileRecord({ file }: { file: FileView }): ReactNode {
  const t = useTranslations('files.page');
  const columns = useTranslations('files.table');
  const unchecked = useTranslations('leftOut.unchecked');
  const origin = useTranslations('routes.record');
  const { bytes } = useWords();
  const { data: port, error } = useRead('getPort', { id: file.portId });
  const isSent = file.direction === 'send';
  const copyable = (label: string, text: string | null): ReactNode =>
    text && (
      <Fact label={label} className="col-span-full">
        <CopyableText text={text} label={t('copy', { what: label })} />
      </Fact>
    );
  return (
    <Card title={t('proof')}>
      <Facts className="grid-cols-2 p-4">
        <Fact label={columns('port')} className="col-span-full">
          <div className="flex flex-wrap items-center gap-x-3">
            {isMissing(error) ? (
              t('portDeleted', { portId: file.portId })
            ) : (
              <>
                <PortLink id={file.portId} />
                {port && <StatusIndicator port={port} />}
              </>
            )}
          </div>
        </Fact>
        <Fact label={columns('size')}>
          {file.size < 1024 ? bytes(file.size) : t('bytes', { size: bytes(file.size), count: file.size })}
        </Fact>
        <Fact label={t('attempts')}>{file.attempts}</Fact>
        <Fact label={columns('created')}>
          <Time at={file.createdAt} />
        </Fact>
        <Fact label={t(isSent ? 'queuedBy' : 'receivedBy')}>
          <AgentName agent={file.queuedBy} />
        </Fact>
        {isSent && file.deliveredAt && (
          <Fact label={t('delivered')}>
            <Time at={file.deliveredAt} />
          </Fact>
        )}
        {file.sentBy && (
          <Fact label={t('sentBy')}>
            <AgentName agent={file.sentBy} />
          </Fact>
        )}
        {copyable(origin('originalName'), file.originalName)}
        {copyable(origin('folder'), file.folder)}
        {copyable(t(isSent ? 'location' : 'source'), file.location)}
        {copyable(t('reply'), file.reply)}
        {file.unchecked.length > 0 && (
          <Fact label={unchecked('label')} className="col-span-full">
            {file.unchecked.map((check) => (
              <p key={check}>{unchecked(check)}</p>
            ))}
          </Fact>
        )}
        {copyable(t('sha256'), file.sha256)}
        {copyable(t('id'), file.id)}
      </Facts>
    </Card>
  );
}
