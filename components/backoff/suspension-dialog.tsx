'use client';

import Link from 'next/link';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { portPath } from '@/components/ui/port-link';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Countdown, Time } from '@/components/ui/time';
import { useWords } from '@/components/ui/use-words';
import { needsPerson } from '@/lib/backoff/causes';
import type { PortView } from '@/lib/model/contract/port-view';
import type { Direction } from '@/lib/model/port';
import { OutageActions, OutageCause, OutageFacts } from './outage';

type SuspensionDetailsButtonProps = { port: PortView; className: string; children: ReactNode };

/** Render it only while the port is in backoff, so that the dialog goes when the backoff does. */
export function SuspensionDetailsButton({ port, className, children }: SuspensionDetailsButtonProps): ReactNode {
  const t = useTranslations('backoff.dialog');
  const [isOpen, setIsOpen] = useState(false);
  const { condition } = port.status;
  if (condition.kind !== 'paused') return null;
  const { id, status } = port;
  const count = condition.instances;
  const summary = count === 0 ? 'unskipped' : count < status.instanceCount ? 'pausedOnSome' : 'paused';
  const close = (): void => setIsOpen(false);
  return (
    <>
      <button type="button" aria-haspopup="dialog" className={className} onClick={() => setIsOpen(true)}>
        {children}
      </button>
      <Dialog
        open={isOpen}
        onOpenChange={setIsOpen}
        title={t('title')}
        description={t(summary, { id, count, total: status.instanceCount })}
      >
        <InstanceTable rows={status.backoff} />
        <Notice tone="danger">
          <OutageCause port={port} cause={condition.cause} />
        </Notice>
        <OutageFacts port={port} className="grid-cols-2" />
        <div className="space-y-2 border-t pt-4">
          <h3 className="font-medium">{t('waysOut')}</h3>
          <ul className="list-disc space-y-0.5 pl-5 text-muted">
            <li>{t('wayManual')}</li>
            <li>{t('waySave')}</li>
            <li>{t(automatedWayOut(port, condition.direction))}</li>
          </ul>
          <ResumeEarlyNote port={port} onLeave={close} />
        </div>
        <div className="sticky -bottom-3 -mx-4 -mb-4 flex flex-wrap justify-end gap-2 rounded-b-xl border-t bg-surface px-4 py-3 empty:hidden max-sm:*:grow sm:static sm:-mx-5 sm:-mb-5 sm:px-5">
          <OutageActions port={port} direction={condition.direction} onLeave={close} />
        </div>
      </Dialog>
    </>
  );
}

/** An automated receive ends only a backoff that receiving began. */
function automatedWayOut({ canSend }: PortView, direction: Direction): 'waySend' | 'wayReceive' | 'wayEither' {
  if (direction === 'send') return 'waySend';
  return canSend ? 'wayEither' : 'wayReceive';
}

function InstanceTable({ rows }: { rows: PortView['status']['backoff'] }): ReactNode {
  const t = useTranslations('backoff');
  const causesDiffer = new Set(rows.map((row) => row.cause.message)).size > 1;
  const head = (['instance', 'failures', 'resumeAt'] as const).map((key) => <Th key={key}>{t(`dialog.${key}`)}</Th>);
  return (
    <div className="overflow-clip rounded-lg border">
      <Table label={t('dialog.instances')} head={head}>
        {rows.map(({ instance, failures, skippedUntil, cause }) => (
          <Tr key={instance} className="align-top">
            <Td className="wrap-anywhere min-w-24 font-medium">
              {instance}
              {causesDiffer && <p className="font-normal text-muted text-xs">{cause.message}</p>}
            </Td>
            <Td className="tabular-nums">{failures}</Td>
            <Td>
              {skippedUntil ? (
                <span className="flex flex-wrap gap-x-2">
                  <Time at={skippedUntil} />{' '}
                  <span className="text-muted">
                    <Countdown at={skippedUntil} />
                  </span>
                </span>
              ) : (
                t('when.noLongerSkipped')
              )}
            </Td>
          </Tr>
        ))}
      </Table>
    </div>
  );
}

function ResumeEarlyNote({ port, onLeave }: { port: PortView; onLeave(): void }): ReactNode {
  const t = useTranslations('backoff.dialog');
  const { duration } = useWords();
  const { policy, backoff } = port.status;
  const wasRefused = backoff.every(({ cause }) => needsPerson(cause));
  const link = (text: ReactNode): ReactNode => (
    <Link href={`${portPath(port.id, 'automation')}#backoff`} className="link underline" onClick={onLeave}>
      {text}
    </Link>
  );
  if (wasRefused) return <p className="text-muted">{t('resumeEarlyNever')}</p>;
  return (
    <p className="text-muted">
      {policy.resumeEarly
        ? t('resumeEarlyOn', { duration: duration(policy.checkSeconds) })
        : t.rich('resumeEarlyOff', { link })}
    </p>
  );
}
