import { expect, test } from 'vitest';
import { seed } from '@/e2e/bench/seed';
import { operationKit } from '@/e2e/support/operation-kit';

const namesOf = (files) => files.map(({ name }) => name);

async function withPort() {
  const kit = await operationKit({ engine: true });
  await kit.folderPort('shop', { automation: { send: 'off' } });
  return { ...kit, found: async (filter) => namesOf(await kit.everyItem('listFiles', filter)) };
}

test('a day finds the files that were created or delivered on it', async () => {
  const { call, queue, clock, found } = await withPort();
  const days = (count) => clock.jump(count * 86_400_000);
  const late = await queue('shop', 'late');
  await queue('shop', 'never');
  days(2);
  const justBefore = await queue('shop', 'just-before');
  clock.jump(60_000);
  const from = new Date(clock.now()).toISOString();
  const until = new Date(clock.now() + 1000).toISOString();
  await queue('shop', 'new');
  await call('sendFiles', { portId: 'shop', fileIds: [late.id, justBefore.id] });
  days(1);
  await queue('shop', 'after');

  expect(await found({ from, until })).toEqual(['new', 'just-before', 'late']);
  expect(await found({ from, until, search: 'late' })).toEqual(['late']);
  expect(await call('countFiles', { from, until })).toMatchObject({ unsent: 1, success: 2 });
  expect(await found({ from, until, match: 'strict' })).toEqual(['new']);
  expect(await call('deleteFiles', { portId: 'shop', from, until })).toEqual({ count: 1 });
});

test('two words and a part of a port’s id find files and log rows', async () => {
  const { call, queue, folderPort, found } = await withPort();
  await folderPort('Shop-EU', { automation: { send: 'off' } });
  await queue('shop', 'invoice-2027.csv');
  await queue('Shop-EU', 'order-2027.csv');

  expect(await found({ search: '2027 INVOICE' })).toEqual(['invoice-2027.csv']);
  expect(await found({ port: 'sho' })).toHaveLength(2);
  expect(await found({ port: 'shop' })).toEqual(['invoice-2027.csv']);
  expect(await found({ port: 'p-eu', search: 'order-2027.csv' })).toEqual(['order-2027.csv']);
  expect(await found({ port: 'no such %' })).toEqual([]);
  expect((await call('listAuditLog', { port: '-eu' })).items).toMatchObject([{ portId: 'Shop-EU' }]);
});

test('a delete leaves out what was unticked, and refuses more than was counted', async () => {
  const { call, refusal, queue, found } = await withPort();
  const [kept, sent] = [await queue('shop', 'kept'), await queue('shop', 'sent')];
  const selection = { portId: 'shop', exceptFileIds: [kept.id] };
  const expected = await call('countFiles', selection);
  await call('sendFiles', { portId: 'shop', fileIds: [sent.id] });

  expect(await refusal('deleteFiles', { ...selection, expected })).toMatchObject({ code: 'selection-changed' });
  await call('deleteFiles', { ...selection, expected: await call('countFiles', selection) });
  expect(await found({})).toEqual(['kept']);
});

test('counts agree with the list over several slices', async () => {
  const { call, store, everyItem } = await operationKit();
  await seed(store, { files: 25_000, ports: 2, partnerUrl: 'https://partner.invalid/' });
  for (const filter of [{ search: '77' }, { search: '77', portId: 'port-0' }, { status: 'error' }]) {
    const counts = { unsent: 0, success: 0, error: 0, received: 0 };
    for (const { status } of await everyItem('listFiles', { ...filter, limit: 1000 })) counts[status] += 1;
    expect(counts.error + counts.success).toBeGreaterThan(0);
    expect(await call('countFiles', filter)).toEqual(counts);
  }
});
