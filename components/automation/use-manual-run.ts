import { type QueryClient, QueryObserver, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { toast } from 'sonner';
import { useTranslations } from 'use-intl';
import { ReadRefused, read } from '@/components/data/read';
import { useAction } from '@/components/data/use-action';
import type { RunView } from '@/lib/model/contract/runs';
import type { Result } from '@/lib/model/problem';

/** Live updates bring the end at once. This is for when their stream is down. */
const pollMs = 3000;

/** Outside React, because a run that ends a backoff removes the very button that started it. */
function endOf(client: QueryClient, id: number): Promise<RunView | ReadRefused> {
  const observer = new QueryObserver(client, {
    queryKey: ['getRun', { id }],
    queryFn: ({ signal }) => read('getRun', { id }, signal),
    refetchInterval: pollMs,
  });
  return new Promise((resolve) => {
    observer.subscribe(({ data, error }) => {
      const end = data?.state === 'done' ? data : error instanceof ReadRefused && error;
      if (!end) return;
      observer.destroy();
      resolve(end);
    });
  });
}

type ManualRun<Input> = { start(input: Input): Promise<Result<RunView>>; isRunning: boolean };

/** Starts a manual run, and tells how it ends on whichever page the user is by then. */
export function useManualRun<Input>(request: (input: Input) => Promise<Result<RunView>>): ManualRun<Input> {
  const t = useTranslations('automation.runs');
  const client = useQueryClient();
  const [isFollowing, setIsFollowing] = useState(false);

  async function follow({ id: runId, kind, portId }: RunView): Promise<void> {
    const id = toast.loading(t('started', { kind, id: portId }));
    setIsFollowing(true);
    const end = await endOf(client, runId);
    setIsFollowing(false);
    if (end instanceof ReadRefused) toast.error(end.message, { id });
    else if (end.failed === 0 && !end.cause) toast.success(t(kind, { count: end.succeeded }), { id });
    else {
      const { succeeded, failed, cause } = end;
      const title = succeeded > 0 ? t('partial', { succeeded, failed }) : t('failed', { kind });
      toast.error(title, { id, description: cause?.message });
    }
  }

  const action = useAction(request, { onSuccess: follow });
  return { start: action.run, isRunning: action.isPending || isFollowing };
}
