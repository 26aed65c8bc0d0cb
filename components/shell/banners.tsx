import { CloudOff, HardDrive, LogIn } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { LogInLink } from '@/components/access/log-in-link';
import { useIsLoggedOut } from '@/components/data/session';
import { useLiveUpdates } from '@/components/data/use-live-updates';
import { setServerTime } from '@/components/data/use-now';
import { useRead } from '@/components/data/use-read';
import { Notice } from '@/components/ui/notice';
import { useWords } from '@/components/ui/use-words';
import { RestoreBanner } from './restore-banner';

/** What is wrong with Breakwater itself, on every page. */
export function Banners(): ReactNode {
  const t = useTranslations('shell');
  const { bytes } = useWords();
  const isLoggedOut = useIsLoggedOut();
  const isLost = useLiveUpdates();
  const { data: status, dataUpdatedAt } = useRead('getSystemStatus', {});

  useEffect(() => {
    if (status) setServerTime(Date.parse(status.now), dataUpdatedAt);
  }, [status, dataUpdatedAt]);

  return (
    <>
      {isLoggedOut && (
        <Notice
          role="alert"
          tone="warning"
          icon={LogIn}
          title={t('loggedOut.title')}
          className="sticky top-2 z-30 shadow-md"
          actions={<LogInLink />}
        >
          {t('loggedOut.text')}
        </Notice>
      )}
      {isLost && !isLoggedOut && (
        <Notice
          role="alert"
          tone="warning"
          icon={CloudOff}
          title={t('lost.title')}
          className="sticky top-2 z-30 shadow-md"
        >
          {t('lost.text')}
        </Notice>
      )}
      {status?.restored && <RestoreBanner unsentFiles={status.restored.unsentFiles} />}
      {status?.disk.isLow && (
        <Notice role="alert" tone="danger" icon={HardDrive} title={t('diskLow.title')}>
          {t('diskLow.text', { free: bytes(status.disk.freeBytes) })}
        </Notice>
      )}
    </>
  );
}
