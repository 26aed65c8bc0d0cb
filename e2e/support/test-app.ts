import { expect, onTestFinished } from 'vitest';
import { joinAs } from '@/db/instances';
import { createOperations } from '@/lib/operations/call';
import { testStore } from './test-store';

const version = '0.0.0-test';

/**
 * A fresh installation with its operations. Other options go to the store. Without `engine` nothing runs, but the
 * instance counts as live. The test fails if an operation or the engine reports a fault that it leaves in `faults`.
 */
export async function testApp({ engine: hasEngine = false, publicUrl = undefined, ...storeOptions } = {}) {
  const store = await testStore(storeOptions);
  const faults: unknown[] = [];
  const onFault = (error) => void faults.push(error);
  onTestFinished(() => expect(faults).toEqual([]));

  const engine = hasEngine
    ? await (await import('@/lib/engine/engine')).startEngine({ store, version, publicUrl, onFault })
    : await store.write((tx) => joinAs(tx, `run-of-${store.instance}`, version));
  if (engine) onTestFinished(() => engine.stop(0));

  const operations = createOperations({ store, version, publicUrl }, onFault);

  /** Answers with the value, or throws the Failure as an Error. A null role is nobody signed in. */
  async function call(name, input = {}, role = 'admin', { locale = 'en', timeZone = 'UTC' } = {}) {
    const actor = role && { kind: 'user', id: role, name: `${role}@example.com`, role };
    const result = await operations(name, { actor, locale, timeZone }, input);
    if (result.ok) return result.value;
    throw Object.assign(new Error(result.error.message), result.error);
  }

  return { store, engine, operations, call, faults };
}
