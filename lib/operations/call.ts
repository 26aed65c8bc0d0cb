import * as z from 'zod';
import { withoutQuery } from '@/db/store/errors';
import { wordsFor } from '@/lib/i18n/words';
import { type Actor, agentOf, hasRole } from '@/lib/model/actor';
import { type CallOperation, contract, type OperationName, type OutputOf } from '@/lib/model/contract';
import { Problem } from '@/lib/model/problem';
import type { Context, Services } from './context';
import { failureOf } from './failure';
import { shownTo } from './for-viewer';
import { handlers } from './handlers';
import { refuseUnscopedOperation, withinScope } from './scope';
import { handlerForUploader, uploaderOperations } from './scope/uploader';
import { validated } from './validation';

/** Every file passes this one, so it is worth compiling. */
const uploadSchema = z.compile(contract.queueFile.input);

function authorise(actor: Actor | null, name: OperationName): void {
  const { role } = contract[name];
  if (role === 'anyone') return;
  if (!actor) throw new Problem('unauthenticated', 'sign-in-needed');
  if (actor.role === 'uploader') {
    if (!uploaderOperations.has(name)) throw new Problem('forbidden', 'uploads-only');
  } else if (!hasRole(actor, role)) throw new Problem('forbidden', 'role-needed', { role });
  refuseUnscopedOperation(name, actor);
}

/** The one way into every operation: authorise, validate, run within the scope, and put a refusal into words. */
export function createOperations(
  { publicUrl, ...services }: Services,
  onFault: (error: unknown) => void,
): CallOperation {
  return async (name, { actor, locale, timeZone, address, origin, signal }, input) => {
    const words = wordsFor(locale, timeZone);
    const ownUrl = publicUrl && (() => publicUrl(origin));
    let context = {
      actor,
      by: actor && agentOf(actor),
      words,
      address,
      signal,
      publicUrl: ownUrl,
      ...services,
    } as Context;
    try {
      authorise(actor, name);
      const spec = contract[name];
      const parsed = validated<unknown>(name === 'queueFile' ? uploadSchema : spec.input, input);
      const scoped = actor?.scope && spec.role !== 'anyone' ? await withinScope(name, context, parsed) : undefined;
      context = scoped?.context ?? context;
      const handler = (actor?.role === 'uploader' && handlerForUploader[name]) || handlers[name];
      const value = await (handler as (context: Context, input: unknown) => Promise<OutputOf<typeof name>>)(
        context,
        scoped?.input ?? parsed,
      );
      return { ok: true, value: shownTo(actor, scoped ? scoped.mask(value) : value) };
    } catch (thrown) {
      const error = withoutQuery(thrown);
      if (error instanceof Problem) return { ok: false, error: failureOf(error, context.words) };
      onFault(error);
      return { ok: false, error: failureOf(new Problem('internal', 'internal'), words) };
    }
  };
}
