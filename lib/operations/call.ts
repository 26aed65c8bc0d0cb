import { z } from 'zod';
import { withoutQuery } from '@/db/store/errors';
import { wordsFor } from '@/lib/i18n/words';
import { type Actor, agentOf, hasRole, type Role } from '@/lib/model/actor';
import { type CallOperation, contract, type OutputOf } from '@/lib/model/contract';
import { Problem } from '@/lib/model/problem';
import type { Context, Services } from './context';
import { failureOf } from './failure';
import { shownTo } from './for-viewer';
import { handlers } from './handlers';
import { validated } from './validation';

/** Every file passes this one, so it is worth compiling. */
const uploadSchema = z.compile(contract.queueFile.input);

function authorise(actor: Actor | null, role: Role | 'anyone'): void {
  if (role === 'anyone') return;
  if (!actor) throw new Problem('unauthenticated', 'sign-in-needed');
  if (!hasRole(actor, role)) throw new Problem('forbidden', 'role-needed', { role });
}

/** The one way into every operation: authorise, validate, run, and put a refusal into the caller's words. */
export function createOperations(
  { store, version, publicUrl }: Services,
  onFault: (error: unknown) => void,
): CallOperation {
  return async (name, { actor, locale, timeZone, address, origin, signal }, input) => {
    const words = wordsFor(locale, timeZone);
    try {
      const spec = contract[name];
      authorise(actor, spec.role);
      const handle = handlers[name] as (context: Context, input: unknown) => Promise<OutputOf<typeof name>>;
      const context = { store, version, actor, by: actor && agentOf(actor), words, address, signal } as Context;
      context.publicUrl = publicUrl && (() => publicUrl(origin));
      const schema: z.ZodType = name === 'queueFile' ? uploadSchema : spec.input;
      const value = await handle(context, validated(schema, input));
      return { ok: true, value: shownTo(actor, value) };
    } catch (thrown) {
      const error = withoutQuery(thrown);
      if (error instanceof Problem) return { ok: false, error: failureOf(error, words) };
      onFault(error);
      return { ok: false, error: failureOf(new Problem('internal', 'internal'), words) };
    }
  };
}
