import { useEffect, useState } from 'react';
import { toast } from 'sonner';
import { useTranslations } from 'use-intl';
import type { InputOf, OutputOf, partnerChecks } from '@/lib/model/contract';
import type { Result } from '@/lib/model/problem';
import { fetchLoggedIn } from './read';

type CheckName = (typeof partnerChecks)[number];

type PartnerCheck<Name extends CheckName> = {
  /** Never rejects. Null if it was cancelled. */
  run(input: InputOf<Name>): Promise<Result<OutputOf<Name>> | null>;
  cancel(): void;
  isPending: boolean;
};

/** Never rejects. `noAnswer` is the message for a server that cannot be reached. */
export function checkPartner<Name extends CheckName>(
  name: Name,
  input: InputOf<Name>,
  signal: AbortSignal,
  noAnswer: string,
): Promise<Result<OutputOf<Name>>> {
  return fetchLoggedIn(`/api/console/check/${name}`, { method: 'POST', body: JSON.stringify(input), signal })
    .then((response) => response.json())
    .catch(() => ({ ok: false, error: { kind: 'unavailable', code: 'no-answer', message: noAnswer } }));
}

/**
 * For an operation that waits on a partner. It holds up no other action, and ends with its page or the next run.
 * A refusal is a toast, unless the caller shows it `inline`.
 */
export function usePartnerCheck<Name extends CheckName>(name: Name, { inline = false } = {}): PartnerCheck<Name> {
  const t = useTranslations('common');
  const [pending, setPending] = useState<AbortController>();
  useEffect(() => () => pending?.abort(), [pending]);

  async function run(input: InputOf<Name>): Promise<Result<OutputOf<Name>> | null> {
    const request = new AbortController();
    const { signal } = request;
    setPending(request);
    const result = await checkPartner(name, input, signal, t('noAnswer'));
    if (signal.aborted) return null;
    setPending(undefined);
    if (!result.ok && !inline) toast.error(result.error.message);
    return result;
  }

  return { run, cancel: () => setPending(undefined), isPending: pending !== undefined };
}
