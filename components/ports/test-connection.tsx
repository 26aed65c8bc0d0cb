'use client';

import { CircleCheck, CircleDashed, CircleHelp, CircleX, PlugZap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { CauseText } from '@/components/backoff/cause-text';
import { usePartnerCheck } from '@/components/data/use-partner-check';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { TestButton } from '@/components/ui/test-button';
import type { Cause } from '@/lib/model/cause';
import type { OutputOf } from '@/lib/model/contract';
import { hasSetting, type PortType } from '@/lib/model/port-types';
import type { Failure } from '@/lib/model/problem';
import { TrustOffer, useTrust } from './trust-offer';

type Outcome = OutputOf<'testPort'>;

type TestConnectionProps = {
  type: PortType;
  /** Missing for a port that does not exist yet. */
  id?: string;
  /** A form's unsaved settings. A host key or a certificate that is trusted then joins them, and is saved with them. */
  draft?: { settings: Record<string, unknown>; get(name: string): unknown; set(name: string, value: unknown): void };
  /** Given by a form, which shows a refusal beside its fields. */
  onChecked?(failure: Failure | null): void;
};

export function TestConnection({ type, id, draft, onChecked }: TestConnectionProps): ReactNode {
  const t = useTranslations('ports');
  const common = useTranslations('common');
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const test = usePartnerCheck('testPort', { inline: onChecked !== undefined });
  const trustSaved = useTrust();

  async function run(settings = draft?.settings): Promise<void> {
    const result = await test.run(id ? { id, settings } : { type, settings });
    if (!result) return;
    setOutcome(result.ok ? result.value : null);
    onChecked?.(result.ok ? null : result.error);
  }

  function close(): void {
    test.cancel();
    setOutcome(null);
  }

  async function trust(cause: Cause): Promise<void> {
    if (draft) {
      const [name, value] = cause.offeredCertificate
        ? ['caCertificate', `${draft.get('caCertificate') ?? ''}\n${cause.offeredCertificate.pem}`.trim()]
        : ['hostKeys', [...(cause.trustedHostKeys ?? []), cause.offeredHostKey]];
      draft.set(name, value);
      await run({ ...draft.settings, [name]: value });
    } else if (id && (await trustSaved(id, cause))) await run();
  }

  return (
    <>
      <TestButton icon={PlugZap} test={test} onClick={() => run()}>
        {t('test.run')}
      </TestButton>
      {outcome && (
        <Dialog open onOpenChange={close} title={t('test.title')}>
          <Stages type={type} stages={outcome.stages} />
          <Verdict outcome={outcome} isDraft={draft !== undefined} onTrust={trust} />
          {outcome.hints?.map((hint) => (
            <Notice key={hint} tone="warning">
              {hint}
            </Notice>
          ))}
          <DialogFooter>
            <TestButton test={test} onClick={() => run()}>
              {t('test.again')}
            </TestButton>
            <Button variant="primary" onClick={close}>
              {common('done')}
            </Button>
          </DialogFooter>
        </Dialog>
      )}
    </>
  );
}

type VerdictProps = { outcome: Outcome; isDraft: boolean; onTrust(cause: Cause): Promise<void> };

function Verdict({ outcome: { cause, stages }, isDraft, onTrust }: VerdictProps): ReactNode {
  const t = useTranslations('ports.test');
  if (cause) {
    return (
      <Notice role="status" tone="danger">
        <CauseText cause={cause} />
        <TrustOffer cause={cause} onTrust={() => onTrust(cause)} />
      </Notice>
    );
  }
  const unchecked = stages.filter(({ result }) => result === 'not-checked');
  const isProved = unchecked.length === 0;
  const detail = unchecked.find((stage) => stage.detail)?.detail;
  return (
    <Notice role="status" tone={isProved ? 'success' : 'warning'} title={t(isProved ? 'passed' : 'partlyChecked')}>
      {!isProved && <p>{t('notCheckedHint')}</p>}
      {detail && <samp className="wrap-anywhere block py-0.5 text-muted text-xs">{detail}</samp>}
      {isDraft && t('notSaved')}
    </Notice>
  );
}

const marks = {
  passed: <CircleCheck className="size-5 text-success" />,
  failed: <CircleX className="size-5 text-danger" />,
  'not-checked': <CircleHelp className="size-5 text-warning" />,
  'not-reached': <CircleDashed className="size-5 text-muted" />,
};

function Stages({ type, stages }: { type: PortType; stages: Outcome['stages'] }): ReactNode {
  const t = useTranslations('ports.test');
  return (
    <ol className="flex flex-col rounded-lg border max-sm:divide-y sm:flex-row sm:divide-x">
      {stages.map(({ stage, result }) => (
        <li key={stage} className="flex flex-1 items-center gap-x-2 gap-y-0.5 px-3 py-2.5 sm:flex-col sm:px-1">
          {marks[result]}
          <span className="font-medium">
            {t(`stages.${stage === 'secure' && hasSetting(type, 'hostKeys') ? 'hostKey' : stage}`)}
          </span>{' '}
          <span className="text-muted text-xs max-sm:ml-auto">{t(`results.${result}`)}</span>
        </li>
      ))}
    </ol>
  );
}
