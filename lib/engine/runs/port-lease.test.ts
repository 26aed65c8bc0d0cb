import { expect, test } from 'vitest';
import { readFact, writeFact } from '@/db/facts';
import { requirePort } from '@/db/ports/load';
import { updateState } from '@/db/ports/state';
import { testApp } from '@/e2e/support/test-app';
import { StoreRetry } from '../store-retry';
import { PortLease } from './port-lease';

test('a write that fails costs no other that shared its commit', async () => {
  const { store, call } = await testApp();
  await call('createPort', { id: 'acme', type: 'inbox', settings: {} });
  await store.write((tx) => updateState(tx, 'acme', { ownerRunId: 'ours' }));
  const port = await requirePort(store.read, 'acme');
  const lease = new PortLease({ store, storeRetry: new StoreRetry() }, port, 'ours', false, 'send', null);
  const outcomes = await Promise.allSettled([
    lease.write((tx) => writeFact(tx, 'first', 1)),
    lease.write(() => Promise.reject(new Error('planted'))),
    lease.write((tx) => writeFact(tx, 'last', 2)),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect([await readFact(store.read, 'first'), await readFact(store.read, 'last')]).toEqual([1, 2]);
  expect(lease.isStopping).toBe(true);
});
