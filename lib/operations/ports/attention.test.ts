import { expect, test } from 'vitest';
import { operationKit } from '@/e2e/support/operation-kit';

const inbox = (id, more) => ({ id, type: 'inbox', settings: {}, ...more });
const dueAt = (time) => [{ name: 'orders', direction: 'send', cron: `${time} * * *` }];

test('what needs a person comes worst first, with who has it', async () => {
  const { call, folderPort, queue, advance } = await operationKit({ engine: true });
  await folderPort('well');
  expect(await call('listAttention', {})).toEqual({ items: [], total: 0 });
  const ports = { oldest: {}, newer: {}, critical: { priority: 'critical' }, held: {} };
  for (const [id, options] of Object.entries(ports)) {
    await folderPort(id, { isUp: false, ...options });
    await queue(id, 'a.txt');
    await advance(60);
  }
  await advance(600);
  await call('holdPort', { id: 'held', until: '2027-03-02T00:00:00Z', reason: 'Move' });
  await folderPort('later', { deadlines: dueAt('50 8') });
  await folderPort('sooner', { deadlines: dueAt('40 8') });
  await folderPort('missed', { deadlines: dueAt('15 8') });
  await advance(120);
  // A change to its deadlines judges those whose time has passed.
  await call('savePort', { id: 'missed', deadlines: dueAt('16 7') });
  const [{ id }] = (await call('listIncidents', { portId: 'critical' })).items;
  await call('acknowledgeIncident', { id, note: 'Called them' });

  const { items, total } = await call('listAttention', {});
  expect(items.map(({ port }) => port.id)).toEqual(['missed', 'sooner', 'later', 'critical', 'oldest', 'newer']);
  expect(total).toBe(6);
  expect(items[3].incident).toMatchObject({ note: 'Called them' });
  expect(await call('listAttention', { limit: 1 })).toMatchObject({ items: [{ port: { id: 'missed' } }], total: 6 });
});

test('ports are listed and filtered by partner, in any letter case', async () => {
  const { call, everyItem } = await operationKit();
  for (const [id, partner] of Object.entries({ a: 'Zeta', b: '', c: 'acme', d: 'Acme', e: '华东' }))
    await call('createPort', inbox(id, { partner, priority: id === 'a' ? 'critical' : 'normal' }));
  const idsOf = async (filter) => (await everyItem('listPorts', { limit: 2, ...filter })).map(({ id }) => id).join('');
  expect(await idsOf({ order: 'partner' })).toBe('dcaeb');
  expect(await idsOf({ order: 'partner', state: 'paused' })).toBe('');
  expect(await idsOf({ partner: ' ACME ' })).toBe('dc');
  expect(await idsOf({ priority: 'critical', order: 'partner', state: 'idle' })).toBe('a');
  expect((await call('listPartners', {})).items).toEqual([
    { name: 'Acme', ports: 2 },
    { name: 'Zeta', ports: 1 },
    { name: '华东', ports: 1 },
  ]);
});

test('many ports are held and released at once, and none if one is unknown', async () => {
  const { call, refusal } = await operationKit();
  for (const id of 'abc') await call('createPort', inbox(id));
  const hold = { until: '2027-03-02T00:00:00Z', reason: 'Move' };
  const held = async () => (await call('listPorts', { state: 'held' })).items.map(({ id }) => id);
  expect(await refusal('holdPorts', { ids: ['a', 'gone'], ...hold })).toMatchObject({ code: 'port-not-found' });
  expect(await held()).toEqual([]);
  expect(await call('holdPorts', { ids: ['a', 'b', 'a'], ...hold })).toEqual({ count: 2 });
  expect(await call('liftHolds', { ids: ['b', 'c'] })).toEqual({ count: 1 });
  expect(await held()).toEqual(['a']);
});
