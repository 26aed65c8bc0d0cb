'use client';

import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { holdPort } from '@/app/actions/ports';
import { previewSend } from '@/app/actions/previews';
import { sendFiles } from '@/app/actions/runs';
import { useManualRun } from '@/components/automation/use-manual-run';
import { useAction } from '@/components/data/use-action';
import { useNow } from '@/components/data/use-now';
import { useRead } from '@/components/data/use-read';
import { DurationInput } from '@/components/ui/amount-input';
import { Checkbox } from '@/components/ui/checkbox';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Field } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { limits } from '@/lib/model/limits';

type Outcome = Promise<{ ok: boolean }>;
type Question = { fileIds: string[]; following: number };
type SendByHand = { start(fileIds: string[]): Promise<void>; isRunning: boolean; dialog: ReactNode };

const defaultHoldSeconds = 86_400;

/** Sends chosen files. Where that would end a backoff and so release others, it asks first. Render `dialog` too. */
export function useSendByHand(portId: string, onStarted?: () => void): SendByHand {
  const [question, setQuestion] = useState<Question>();
  const preview = useAction(previewSend);
  const sending = useManualRun(sendFiles);

  async function send(fileIds: string[]): Outcome {
    const result = await sending.start({ portId, fileIds });
    if (result.ok) onStarted?.();
    return result;
  }

  return {
    async start(fileIds) {
      const result = await preview.run({ portId, fileIds });
      if (!result.ok) return;
      if (result.value.following > 0) setQuestion({ fileIds, ...result.value });
      else await send(fileIds);
    },
    isRunning: preview.isPending || sending.isRunning,
    dialog: question && (
      <OthersFollowDialog
        portId={portId}
        question={question}
        onSend={() => send(question.fileIds)}
        onClose={() => setQuestion(undefined)}
      />
    ),
  };
}

type OthersFollowDialogProps = { portId: string; question: Question; onSend(): Outcome; onClose(): void };

function OthersFollowDialog({ portId, question, onSend, onClose }: OthersFollowDialogProps): ReactNode {
  const t = useTranslations('files.othersFollow');
  const now = useNow();
  const [holdsRest, setHoldsRest] = useState(false);
  const [seconds, setSeconds] = useState<number | null>(defaultHoldSeconds);
  const hold = useAction(holdPort);
  const hasPlannedHold = Boolean(useRead('getPort', { id: portId }).data?.status.hold);
  const { following } = question;
  const count = question.fileIds.length;
  const isDuration = seconds !== null && seconds >= 60 && seconds <= limits.seconds;

  /** The hold comes first, since the others would start the moment that one file has gone. */
  async function confirm(): Outcome {
    if (!holdsRest) return onSend();
    const until = new Date(now + Number(seconds) * 1000).toISOString();
    const held = await hold.run({ id: portId, until, reason: t('holdReason') });
    return held.ok ? onSend() : held;
  }

  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      variant="primary"
      title={t('title', { count, following })}
      description={t('text', { portId, following })}
      confirmLabel={t('submit', { count: holdsRest ? count : count + following })}
      canConfirm={!holdsRest || isDuration}
      onConfirm={confirm}
    >
      <Field inline label={t('hold')} hint={t('holdHint')}>
        <Checkbox checked={holdsRest} onCheckedChange={(checked) => setHoldsRest(checked === true)} />
      </Field>
      {holdsRest && (
        <Field label={t('holdFor')} error={isDuration ? undefined : t('holdForError')}>
          <DurationInput value={seconds} onChange={setSeconds} />
        </Field>
      )}
      {holdsRest && hasPlannedHold && <Notice tone="warning">{t('replacesHold')}</Notice>}
    </ConfirmDialog>
  );
}
