'use client';

import { ShieldCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { trustHostKey } from '@/app/actions/ports';
import { useHasRole } from '@/components/data/current-user';
import { type Action, useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import { Fact, Facts } from '@/components/ui/facts';
import type { Cause } from '@/lib/model/cause';
import type { InputOf } from '@/lib/model/contract';
import type { PortView } from '@/lib/model/contract/port-view';

export function useTrustHostKey(): Action<InputOf<'trustHostKey'>, PortView> {
  return useAction(trustHostKey, { success: useTranslations('ports.hostKey')('nowTrusted') });
}

type HostKeyOfferProps = { cause: Cause; onTrust(fingerprint: string): Promise<unknown> };

/** The key that a server offered beside those trusted so far. Nothing for any other cause. */
export function HostKeyOffer({ cause, onTrust }: HostKeyOfferProps): ReactNode {
  const t = useTranslations('ports.hostKey');
  const mayOperate = useHasRole('operator');
  const [isPending, setIsPending] = useState(false);
  const { offeredHostKey, trustedHostKeys = [] } = cause;
  if (!offeredHostKey) return null;

  async function trust(fingerprint: string): Promise<void> {
    setIsPending(true);
    await onTrust(fingerprint);
    setIsPending(false);
  }

  return (
    <div className="mt-3 max-w-xl space-y-3 rounded-md border bg-surface p-3">
      <Facts>
        <Fact label={t('offered')}>
          <code className="text-xs">{offeredHostKey}</code>
        </Fact>
        {trustedHostKeys.length > 0 && (
          <Fact label={t('trusted')}>
            {trustedHostKeys.map((fingerprint) => (
              <code key={fingerprint} className="block text-xs">
                {fingerprint}
              </code>
            ))}
          </Fact>
        )}
      </Facts>
      {mayOperate && (
        <Button icon={ShieldCheck} isPending={isPending} onClick={() => trust(offeredHostKey)}>
          {t('trust')}
        </Button>
      )}
    </div>
  );
}
