'use client';

import { CircleCheck, CircleDashed, CircleX, PlugZap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { testPort } from '@/app/actions/ports';
import { CauseText } from '@/components/backoff/cause-text';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import type { OutputOf } from '@/lib/model/contract';
import type { PortType } from '@/lib/model/port-types';
import type { Failure } from '@/lib/model/problem';
import { HostKeyOffer, useTrustHostKey } from './host-key-offer';

type Outcome = OutputOf<'testPort'>;

type TestConnectionProps = {
  type: PortType;
  /** Missing for a port that does not exist yet. */
  id?: string;
  /** A form's unsaved settings. A host key that is trusted then joins them, and is saved with them. */
  draft?: { settings: Record<string, unknown>; onHostKeys(hostKeys: string[]): void };
  /** Given by a form, which shows a refusal beside its fields. */
  onChecked?(failure: Failure | null): void;
};

export function TestConnection({ type, id, draft, onChecked }: TestConnectionProps): ReactNode {
  const t = useTranslations('ports');
  const common = useTranslations('common');
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const test = useAction(testPort, { inline: onChecked !== undefined, onSuccess: setOutcome });
  const trustSaved = useTrustHostKey();

  async function run(settings = draft?.settings): Promise<void> {
    const result = await test.run(id ? { id, settings } : { type, settings });
    if (!result.ok) setOutcome(null);
    onChecked?.(result.ok ? null : result.error);
  }

  async function trust(fingerprint: string): Promise<void> {
    if (draft) {
      const hostKeys = [...(outcome?.cause?.trustedHostKeys ?? []), fingerprint];
      draft.onHostKeys(hostKeys);
      await run({ ...draft.settings, hostKeys });
    } else if (id && (await trustSaved.run({ id, fingerprint })).ok) await run();
  }

  return (
    <>
      <Button icon={PlugZap} isPending={test.isPending} onClick={() => run()}>
        {t('test.run')}
      </Button>
      {outcome && (
        <Dialog open onOpenChange={() => setOutcome(null)} title={t('test.title')}>
          <Stages type={type} stages={outcome.stages} />
          <Notice role="status" tone={outcome.ok ? 'success' : 'danger'} title={outcome.ok && t('test.passed')}>
            {outcome.cause ? (
              <>
                <CauseText cause={outcome.cause} />
                <HostKeyOffer cause={outcome.cause} onTrust={trust} />
              </>
            ) : (
              draft && t('test.notSaved')
            )}
          </Notice>
          <DialogFooter>
            <Button isPending={test.isPending} onClick={() => run()}>
              {t('test.again')}
            </Button>
            <Button variant="primary" onClick={() => setOutcome(null)}>
              {common('done')}
            </Button>
          </DialogFooter>
        </Dialog>
      )}
    </>
  );
}

const marks = {
  passed: <CircleCheck className="size-5 text-success" />,
  failed: <CircleX className="size-5 text-danger" />,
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
            {t(`stages.${stage === 'secure' && type === 'sftp' ? 'hostKey' : stage}`)}
          </span>{' '}
          <span className="text-muted text-xs max-sm:ml-auto">{t(`results.${result}`)}</span>
        </li>
      ))}
    </ol>
  );
}
