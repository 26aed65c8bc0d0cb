'use client';

import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { CopyableText } from '@/components/ui/copy-button';
import { Fact, Facts } from '@/components/ui/facts';
import { Notice } from '@/components/ui/notice';
import { saveAs } from '@/components/ui/save-as';
import { Loaded } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import type { OutputOf } from '@/lib/model/contract';
import type { PortView } from '@/lib/model/contract/port-view';

type Sheet = OutputOf<'getPartnerSheet'>;

const isLoopback = (url: string): boolean => /^(?:localhost$|127\.|\[::1\])/.test(new URL(url).hostname);

const derOf = (pem: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(pem.replace(/-----.*?-----/g, '')), (byte) => byte.charCodeAt(0));

/** What to hand to the partner of an AS2 port. */
export function PartnerSheet({ port }: { port: PortView }): ReactNode {
  const t = useTranslations('as2.sheet');
  const query = useRead('getPartnerSheet', { id: port.id });
  const { partnerId, sign, encrypt } = port.settings as Record<'partnerId' | 'sign' | 'encrypt', string>;
  const needs = t('needs', { sign, encrypt });

  function textOf({ as2Name, as2Url: url, certificate }: Sheet): string {
    const lines = [
      [t('name'), as2Name],
      [t('theirName'), partnerId],
      [t('url'), url],
      [t('security'), needs],
      [t('validTo'), certificate?.validTo],
      [t('fingerprint'), certificate?.fingerprint],
    ];
    return [...lines.filter(([, value]) => value).map((line) => line.join(': ')), '', certificate?.pem].join('\n');
  }

  function buttonsFor(sheet: Sheet): ReactNode {
    const button = (label: 'download' | 'pem' | 'der', extension: string, content: () => BlobPart): ReactNode => (
      <Button size="sm" icon={Download} onClick={() => saveAs(`${sheet.as2Name}.${extension}`, content())}>
        {t(label)}
      </Button>
    );
    const pem = sheet.certificate?.pem;
    return (
      <>
        {button('download', 'txt', () => textOf(sheet))}
        {pem && button('der', 'cer', () => derOf(pem))}
        {pem && button('pem', 'pem', () => pem)}
      </>
    );
  }

  return (
    <Card title={t('title')} description={t('description')} actions={query.data && buttonsFor(query.data)}>
      <Loaded query={query}>
        {({ as2Name, as2Url: url, certificate }) => (
          <div className="grid gap-3 p-4">
            <Facts className="sm:grid-cols-2">
              <Fact label={t('name')}>
                <CopyableText text={as2Name} />
              </Fact>
              <Fact label={t('url')}>{url ? <CopyableText text={url} /> : t('noUrl')}</Fact>
              {certificate && (
                <Fact label={t('certificate')}>
                  {certificate.subject}
                  <p className="text-muted text-xs">
                    {t('validTo')} <Time at={certificate.validTo} />
                  </p>
                </Fact>
              )}
              {certificate && (
                <Fact label={t('fingerprint')}>
                  <CopyableText text={certificate.fingerprint} />
                </Fact>
              )}
              <Fact label={t('security')}>{needs}</Fact>
            </Facts>
            {url && isLoopback(url) && <Notice tone="warning">{t('localUrl')}</Notice>}
          </div>
        )}
      </Loaded>
    </Card>
  );
}
