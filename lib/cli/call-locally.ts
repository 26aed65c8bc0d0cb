import { userInfo } from 'node:os';
import type { Caller, InputOf, OperationName, OutputOf } from '@/lib/model/contract';
import { createOperations } from '@/lib/operations/call';
import { version } from '@/package.json';
import { openData } from './open-data';
import type { StoreFlags } from './options';

function systemUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no name.
    return '';
  }
}

/** Whoever can open the data directory can do anything, so the command line acts as an admin. */
export async function callLocally<Name extends OperationName>(
  { dataDir, databaseUrl }: StoreFlags,
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name>> {
  const caller: Caller = {
    actor: { kind: 'command-line', id: '', name: systemUser(), role: 'admin' },
    locale: 'en',
    timeZone: 'UTC',
  };
  const store = await openData({ dataDir, databaseUrl });
  const result = await createOperations({ store, version }, console.error)(name, caller, input);
  await store.close();
  if (!result.ok) throw new Error(result.error.message);
  return result.value;
}
