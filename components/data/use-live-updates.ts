import { useQueryClient } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useEffect, useRef, useState } from 'react';
import { useLocale } from 'use-intl';
import { read } from './read';
import { refreshAll, refreshTouched } from './refresh';
import { joinSharedStream } from './shared-stream';

/** A stream that is back within this time is not worth a banner. */
const patienceMs = 2000;

/** Keeps every query fresh. Returns whether the connection is lost. */
export function useLiveUpdates(): boolean {
  const client = useQueryClient();
  const router = useRouter();
  const [isLost, setIsLost] = useState(false);

  useEffect(() => {
    let lostTimer: ReturnType<typeof setTimeout> | undefined;
    const leave = joinSharedStream((news) => {
      if (news.kind === 'lost') {
        lostTimer ??= setTimeout(() => setIsLost(true), patienceMs);
        // A stream does not say why it failed. If the session has ended, a read leads to the login.
        read('getSettings', {}).catch(() => {});
        return;
      }
      clearTimeout(lostTimer);
      lostTimer = undefined;
      setIsLost(false);
      if (news.kind === 'open') refreshAll(client);
      if (news.kind !== 'change') return;
      refreshTouched(client, news.change);
      // The user's role comes with the page, and may be what has changed.
      if (news.change.topics.includes('access')) router.refresh();
    });
    return () => {
      leave();
      clearTimeout(lostTimer);
    };
  }, [client, router]);

  // Answers hold text in the reader's language.
  const locale = useLocale();
  const answeredIn = useRef(locale);
  useEffect(() => {
    if (answeredIn.current !== locale) refreshAll(client);
    answeredIn.current = locale;
  }, [client, locale]);

  return isLost;
}
