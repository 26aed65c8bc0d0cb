import { expect, test } from 'vitest';
import { seed } from '@/e2e/bench/seed';
import { operationKit } from '@/e2e/support/operation-kit';

// The first port has more files than one slice of a scan, and the second has fewer, so each takes its own way.
test('lists, searches and counts of a large installation are whole, and hold only the scope', async () => {
  const { store, operations, call } = await operationKit();
  await seed(store, { files: 22_000, ports: 40, partnerUrl: 'http://partner.invalid/' });
  for (const portId of ['port-0', 'port-2']) {
    const actor = { kind: 'token', id: 't', name: 't', role: 'viewer', scope: { ports: [portId], partners: [] } };
    const scoped = async (name, input) =>
      (await operations(name, { actor, locale: 'en', timeZone: 'UTC' }, input)).value;
    async function everyId(read, name, input) {
      const ids = [];
      for (let page = { nextCursor: undefined }; page.nextCursor !== null; ) {
        page = await read(name, { ...input, cursor: page.nextCursor });
        ids.push(...page.items.map(({ id }) => id));
      }
      return ids;
    }
    for (const [name, input] of [
      ['listFiles', { search: '25.edi' }],
      ['listFiles', { search: '24.edi' }],
      ['listFiles', { status: 'error' }],
      ['listTransactionLog', { result: 'failed' }],
    ])
      expect(await everyId(scoped, name, input)).toEqual(await everyId(call, name, { ...input, portId }));
    const counts = await scoped('countFiles', { search: 'order' });
    expect(counts).toEqual(await call('countFiles', { search: 'order', portId }));
    expect(counts.success).toBeGreaterThan(0);
  }
});
