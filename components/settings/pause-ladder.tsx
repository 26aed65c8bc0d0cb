import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useWords } from '@/components/ui/use-words';
import { pauseSeconds } from '@/lib/backoff/ladder';
import { limits } from '@/lib/model/limits';

const mostRungs = 12;

/** The pauses that a policy gives, up to the first that is as long as they get. A long ladder skips to that one. */
export function PauseLadder({ policy }: { policy: Parameters<typeof pauseSeconds>[0] }): ReactNode {
  const t = useTranslations('settings.backoffPolicy');
  const { duration } = useWords();
  if (!Object.values(policy).every((seconds) => seconds >= 1 && seconds <= limits.seconds)) return null;
  const last = Math.ceil(policy.maxSeconds / policy.stepSeconds);
  const rungs = [...Array.from({ length: Math.min(last, mostRungs) - 1 }, (_, index) => index + 1), last];
  return (
    <div className="col-span-full rounded-md border bg-canvas p-3">
      <p id="pause-ladder" className="mb-2 font-medium text-xs">
        {t('ladder')}
      </p>
      <ol
        aria-labelledby="pause-ladder"
        className="grid grid-cols-4 gap-x-1.5 gap-y-3 text-center text-xs sm:grid-cols-6 xl:grid-cols-12"
      >
        {rungs.map((nth) => {
          const seconds = pauseSeconds(policy, nth);
          return (
            <li key={nth}>
              <span className="flex h-10 items-end">
                <span
                  style={{ height: `${(100 * seconds) / policy.maxSeconds}%` }}
                  className="min-h-0.5 w-full rounded-t-sm bg-accent/35"
                />
              </span>
              <span className="mt-1 block font-medium">{duration(seconds)}</span>
              <span className="block text-muted">{t(nth === last ? 'lastRung' : 'rung', { nth })}</span>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
