'use client';

import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { downloadUrl } from '@/components/data/read';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CopyableText } from '@/components/ui/copy-button';
import { Fact, Facts } from '@/components/ui/facts';
import { Notice } from '@/components/ui/notice';
import { Time } from '@/components/ui/time';
import type { As2MessageView } from '@/lib/model/contract/as2';
import type { FileView } from '@/lib/model/contract/files';

const tones = {
  confirmed: 'success',
  duplicate: 'warning',
  refused: 'danger',
  'wrong-mic': 'danger',
  unverified: 'warning',
} as const;

/** The message that carried a file, and what its receipt says. */
export function As2Receipt({ file, message }: { file: FileView; message: As2MessageView }): ReactNode {
  const t = useTranslations('as2.receipt');
  const { receipt, certificate, layers, sends } = message;
  const isSent = file.direction === 'send';
  const download = receipt && (
    <Button size="sm" icon={Download} asChild>
      <a href={downloadUrl('downloadProof', { id: file.id })} download>
        {t('download')}
      </a>
    </Button>
  );
  return (
    <Card title={t('title')} actions={download}>
      <div className="grid gap-3 p-4">
        {receipt ? (
          <Notice tone={tones[receipt.result]}>
            {t(isSent ? `results.${receipt.result}` : 'given', { isSigned: String(receipt.isSigned) })}
          </Notice>
        ) : (
          <p className="text-muted">{t(message.asksForReceipt ? 'awaited' : 'notAsked')}</p>
        )}
        {receipt?.posting && <Notice tone="warning">{t(`posting.${receipt.posting}`)}</Notice>}
        <Facts className="grid-cols-2">
          <Fact label={t('layers')}>
            {layers
              .toReversed()
              .map((layer) => t(`layer.${layer}`))
              .join(' · ') || t('layer.plain')}
          </Fact>
          {receipt && (
            <Fact label={t('at')}>
              <Time at={receipt.at} />
            </Fact>
          )}
          {sends > 1 && <Fact label={t('sends')}>{sends}</Fact>}
          {certificate && (
            <Fact label={t('signer')} className="col-span-full">
              {certificate.subject}
              <p className="font-mono text-muted text-xs">{certificate.fingerprint}</p>
            </Fact>
          )}
          {isSent && receipt && (
            <Fact label={t('said')} className="col-span-full whitespace-pre-wrap">
              {`${receipt.disposition}\n${receipt.text}`.trim()}
            </Fact>
          )}
          <Fact label={t('messageId')} className="col-span-full">
            <CopyableText text={message.messageId} />
          </Fact>
          <Fact label={t('mic')} className="col-span-full">
            <CopyableText text={message.mic} />
          </Fact>
        </Facts>
      </div>
    </Card>
  );
}
