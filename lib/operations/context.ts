import type { Store } from '@/db/store/store';
import type { Words } from '@/lib/i18n/words';
import type { Actor, Agent } from '@/lib/model/actor';
import type { contract, OperationName, OutputOf, ParsedInputOf } from '@/lib/model/contract';

/** What the process provides to every operation. */
export type Services = {
  store: Store;
  version: string;
  /** Where partners reach this installation, without a final slash. Absent in a process that does not listen. */
  publicUrl?(callerOrigin?: string): string;
};

type Caller<Name extends OperationName> = (typeof contract)[Name]['role'] extends 'anyone'
  ? object
  : { actor: Actor; by: Agent };

export type Context = Services & { actor: Actor; by: Agent; words: Words; address?: string; signal?: AbortSignal };

/** Called once the role and the input have passed the contract. It refuses by throwing a `Problem`. */
export type Handler<Name extends OperationName> = (
  context: Omit<Context, 'actor' | 'by'> & Caller<Name>,
  input: ParsedInputOf<Name>,
) => Promise<OutputOf<Name>>;
