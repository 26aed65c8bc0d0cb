'use client';

import { ShieldCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { trustCertificate, trustHostKey } from '@/app/actions/ports';
import { useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import { Fact, Facts } from '@/components/ui/facts';
import { useWords } from '@/components/ui/use-words';
import type { Cause } from '@/lib/model/cause';

/** Saves on a port what its server offered. Answers whether that worked. */
export function useTrust(): (id: string, cause: Cause) => Promise<boolean> {
  const t = useTranslations('ports');
  const hostKey = useAction(trustHostKey, { success: t('hostKey.nowTrusted') });
  const certificate = useAction(trustCertificate, { success: t('certificate.nowTrusted') });
  return async (id, { offeredCertificate, offeredHostKey = '' }) => {
    const saving = offeredCertificate
      ? certificate.run({ id, certificate: offeredCertificate.pem })
      : hostKey.run({ id, fingerprint: offeredHostKey });
    return (await saving).ok;
  };
}

/** The host key or the certificate that a server offered and the port does not trust. Nothing for any other cause. */
export function TrustOffer({ cause, onTrust }: { cause: Cause; onTrust(): Promise<unknown> }): ReactNode {
  const t = useTranslations('ports');
  const { time } = useWords();
  const mayOperate = useHasRole('operator');
  const [isPending, setIsPending] = useState(false);
  const { offeredCertificate: certificate, offeredHostKey, trustedHostKeys = [] } = cause;
  if (!offeredHostKey && !certificate) return null;

  async function trust(): Promise<void> {
    setIsPending(true);
    await onTrust();
    setIsPending(false);
  }

  return (
    <div className="mt-3 max-w-xl space-y-3 rounded-md border bg-surface p-3">
      {certificate ? (
        <Facts>
          <Fact label={t('certificate.subject')}>{certificate.subject}</Fact>
          <Fact label={t('certificate.validTo')}>{time(certificate.validTo, 'minutes')}</Fact>
          <Fact label={t('certificate.fingerprint')}>
            <code className="break-all text-xs">{certificate.fingerprint}</code>
          </Fact>
        </Facts>
      ) : (
        <Facts>
          <Fact label={t('hostKey.offered')}>
            <code className="text-xs">{offeredHostKey}</code>
          </Fact>
          {trustedHostKeys.length > 0 && (
            <Fact label={t('hostKey.trusted')}>
              {trustedHostKeys.map((fingerprint) => (
                <code key={fingerprint} className="block text-xs">
                  {fingerprint}
                </code>
              ))}
            </Fact>
          )}
        </Facts>
      )}
      {mayOperate && (
        <Button icon={ShieldCheck} isPending={isPending} onClick={trust}>
          {t(certificate ? 'certificate.trust' : 'hostKey.trust')}
        </Button>
      )}
    </div>
  );
}
