'use client';

import { LoaderCircle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { useTranslations } from 'use-intl';
import { skipExistingFiles } from '@/app/actions/runs';
import { CauseText } from '@/components/backoff/cause-text';
import { useAction } from '@/components/data/use-action';
import { usePartnerCheck } from '@/components/data/use-partner-check';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { FormFailure, Notice } from '@/components/ui/notice';
import { Time } from '@/components/ui/time';
import { useWords } from '@/components/ui/use-words';
import type { OutputOf } from '@/lib/model/contract';
import type { PortView } from '@/lib/model/contract/port-view';
import { hasSetting } from '@/lib/model/port-types';
import type { Result } from '@/lib/model/problem';

type Question = { start(): void; source?: Result<OutputOf<'countSourceFiles'>> };

function hasUnseenSource({ type, canReceive, automation, status }: PortView): boolean {
  return canReceive && !automation.receiveSchedule && status.lastReceivedAt === null && hasSetting(type, 'receivePath');
}

/** Before a port's first receive, asks whether to take the files that are already at the source. Render `dialog` too. */
export function useFirstReceive(port: PortView): { ask(start: () => void): void; dialog: ReactNode } {
  const counting = usePartnerCheck('countSourceFiles', { inline: true });
  const [question, setQuestion] = useState<Question>();

  async function ask(start: () => void): Promise<void> {
    if (!hasUnseenSource(port)) return start();
    setQuestion({ start });
    const source = await counting.run({ id: port.id });
    if (!source) return;
    const isEmpty = source.ok && source.value.files?.count === 0;
    setQuestion(isEmpty ? undefined : { start, source });
    if (isEmpty) start();
  }

  function close(): void {
    counting.cancel();
    setQuestion(undefined);
  }

  return { ask, dialog: question && <FirstReceiveDialog port={port} {...question} onClose={close} /> };
}

function FirstReceiveDialog({
  port,
  start,
  source,
  onClose,
}: Question & { port: PortView; onClose(): void }): ReactNode {
  const t = useTranslations('automation.receive.first');
  const common = useTranslations('common');
  const { bytes } = useWords();
  const skipping = useAction(skipExistingFiles, { inline: true });
  const [skipCause, setSkipCause] = useState<OutputOf<'skipExistingFiles'>['cause']>();
  const { files, cause: listCause } = source?.ok ? source.value : { files: null, cause: undefined };
  const cause = skipCause ?? listCause;
  const { oldestAt } = files ?? {};

  function goOn(): void {
    onClose();
    start();
  }

  async function skip(): Promise<void> {
    const result = await skipping.run({ portId: port.id });
    if (!result.ok) return;
    if (result.value.cause) return setSkipCause(result.value.cause);
    toast.success(t('skipped', { count: result.value.succeeded }));
    goOn();
  }

  const title = files ? t('title', { count: files.count }) : t(source ? 'unknownTitle' : 'lookingTitle');
  return (
    <Dialog open holdsInput onOpenChange={() => skipping.isPending || onClose()} title={title}>
      {!source && <LoaderCircle className="text-muted motion-safe:animate-spin" />}
      {files && (
        <div className="space-y-2">
          <p>
            {t('size', { size: bytes(files.bytes) })}{' '}
            {oldestAt && t.rich('oldest', { time: () => <Time at={oldestAt} precision="minutes" /> })}
          </p>
          <p className="text-muted">{t('text', { afterReceive: String(port.settings.afterReceive) })}</p>
        </div>
      )}
      {cause && (
        <Notice role="alert" tone="danger">
          <CauseText cause={cause} />
        </Notice>
      )}
      <FormFailure failure={source?.ok === false ? source.error : skipping.failure} />
      <DialogFooter>
        <Button disabled={skipping.isPending} onClick={onClose}>
          {common('cancel')}
        </Button>
        {files && (
          <Button isPending={skipping.isPending} onClick={skip}>
            {t('skip', { count: files.count })}
          </Button>
        )}
        {source && (
          <Button variant="primary" disabled={skipping.isPending} onClick={goOn}>
            {files ? t('take', { count: files.count }) : t('takeUnknown')}
          </Button>
        )}
      </DialogFooter>
    </Dialog>
  );
}
