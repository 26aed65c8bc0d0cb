import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { toast } from 'sonner';
import { useTranslations } from 'use-intl';
import type { Failure, Result } from '@/lib/model/problem';
import { whileSessionMayChange } from './read';
import { refreshAll } from './refresh';

type ActionOptions<Output> = {
  /** Shown as a toast. */
  success?: string | ((value: Output) => string);
  onSuccess?: (value: Output) => void;
  /** The caller shows `failure` itself, as a form does with `<FormFailure>`. Otherwise a failure is a toast. */
  inline?: boolean;
};

export type Action<Input, Output> = {
  /** Never rejects. */
  run(input: Input): Promise<Result<Output>>;
  isPending: boolean;
  failure: Failure | null;
  /** By dotted path, such as `settings.host`. */
  fieldErrors: Record<string, string>;
  reset(): void;
};

export function useAction<Input, Output>(
  action: (input: Input) => Promise<Result<Output>>,
  { success, onSuccess, inline = false }: ActionOptions<Output> = {},
): Action<Input, Output> {
  const t = useTranslations('common');
  const client = useQueryClient();
  const [pendingCount, setPendingCount] = useState(0);
  const [failure, setFailure] = useState<Failure | null>(null);

  async function run(input: Input): Promise<Result<Output>> {
    setPendingCount((count) => count + 1);
    const result = await whileSessionMayChange(action(input)).catch(
      (): Result<Output> => ({ ok: false, error: { kind: 'unavailable', code: 'no-answer', message: t('noAnswer') } }),
    );
    setPendingCount((count) => count - 1);
    // The operation's own words are for the API.
    if (!result.ok && result.error.kind === 'unauthenticated') result.error.message = t('loggedOut');
    setFailure(result.ok ? null : result.error);
    if (result.ok) {
      if (success) toast.success(typeof success === 'string' ? success : success(result.value));
      onSuccess?.(result.value);
    } else if (!inline) {
      toast.error(result.error.message);
    }
    // The stream may be down; and if the session has ended, a read is what leads to the login.
    if (result.ok || result.error.kind === 'unauthenticated') refreshAll(client);
    return result;
  }

  return {
    run,
    isPending: pendingCount > 0,
    failure,
    fieldErrors: failure?.fields ?? {},
    reset: () => setFailure(null),
  };
}
