import Link from 'next/link';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { Notice } from '@/components/ui/notice';
import { portPath } from '@/components/ui/port-link';
import type { PortView } from '@/lib/model/contract/port-view';
import { useFieldWords } from './form/use-field-words';

export function MissingNotice({ port: { id, status } }: { port: PortView }): ReactNode {
  const t = useTranslations('ports.incomplete');
  const fields = useFormatter().list(status.missingSettings.map(useFieldWords().label));
  const link = (text: ReactNode): ReactNode => (
    <Link href={portPath(id, 'settings')} className="link underline">
      {text}
    </Link>
  );
  return (
    status.missingSettings.length > 0 && (
      <Notice tone="warning" title={t('title')}>
        {t.rich('text', { fields, link })}
      </Notice>
    )
  );
}
