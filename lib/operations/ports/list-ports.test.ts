import { readdir } from 'node:fs/promises';
import { sep } from 'node:path';
import { and, eq } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { retireRun } from '@/db/instances';
import { groupIdOf } from '@/db/ports/backoff-groups';
import { seed } from '@/e2e/bench/seed';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { operationKit } from '@/e2e/support/operation-kit';

const idsOf = (ports) => ports.map(({ id }) => id);
const partnerUrl = 'https://partner.invalid/';

test('each state lists its ports, and a hold outranks a backoff until it ends', async () => {
  const { call, refusal, pausedPorts, folderPort, queue, advance, idle, everyItem } = await operationKit({
    engine: true,
  });
  await pausedPorts('paused', 'held');
  await folderPort('failing', { isUp: false });
  await queue('failing', 'x');
  await folderPort('idle', { description: 'Müller 订单' });
  await idle();
  const hold = { id: 'held', until: '2027-03-01T16:11:00+08:00', reason: 'Upgrade' };
  expect((await call('holdPort', hold)).status).toMatchObject({
    state: 'held',
    hold: { until: '2027-03-01T08:11:00.000Z' },
  });
  const listed = async (filter) => idsOf(await everyItem('listPorts', { limit: 1, ...filter }));

  expect(await listed({})).toEqual(['idle', 'failing', 'held', 'paused']);
  for (const state of ['paused', 'held', 'failing']) expect(await listed({ state })).toEqual([state]);
  expect(await listed({ state: 'idle' })).toEqual(['idle', 'failing']);
  expect(await listed({ search: ' MÜLLER 订' })).toEqual(['idle']);
  expect(await listed({ search: '%' })).toEqual([]);
  expect(await listed({ state: 'paused', search: 'AUS', type: 'folder' })).toEqual(['paused']);
  expect(await listed({ state: 'paused', type: 'http' })).toEqual([]);
  expect((await call('getKeyMetrics')).ports).toEqual({ total: 4, inBackoff: 1, failing: 1, held: 1 });

  await advance(60);
  expect(await listed({ state: 'paused' })).toEqual(['held', 'paused']);
  expect((await refusal('holdPort', hold)).fields).toHaveProperty('until');
  await call('holdPort', { ...hold, until: '2027-04-01T00:00:00Z' });
  expect((await call('liftHold', { id: 'held' })).status).toMatchObject({ state: 'paused', hold: null });
});

test('ports in backoff are grouped by host and cause, and an instance that is gone drops out', async () => {
  const { call, store } = await operationKit();
  await seed(store, { files: 2000, ports: 140, partnerUrl });
  const { groups, groupCount } = await call('listBackoffGroups');
  expect(groupCount).toBe(3);
  expect(groups.map(({ host, cause, portCount, ports }) => [host, cause.code, portCount, ports.length])).toEqual([
    ['partner.invalid', 'connection-refused', 24, 20],
    ['partner.invalid', 'login', 23, 20],
    ['partner.invalid', 'timeout', 23, 20],
  ]);
  expect(groups.reduce((sum, { filesWaiting }) => sum + filesWaiting, 0)).toBe(
    (await call('getKeyMetrics')).files.unsent,
  );

  await store.write((tx) => retireRun(tx, 'run-of-main'));
  expect((await call('listPorts', { state: 'paused' })).items).toEqual([]);
  expect(await call('listBackoffGroups')).toEqual({ groups: [], groupCount: 0 });
});

test('a port that is in backoff on two instances counts once for each cause', async () => {
  const { call, store } = await operationKit();
  await seed(store, { files: 2000, ports: 12, partnerUrl });
  const totals = async () =>
    (await call('listBackoffGroups')).groups.map(({ portCount, filesWaiting, ports }) => [
      portCount,
      filesWaiting,
      idsOf(ports),
    ]);
  const onOne = await totals();
  await store.write(async ({ q, t }) => {
    const [main] = await q.select().from(t.instances);
    await q.insert(t.instances).values({ ...main, name: 'second', runId: 'run-of-second' });
    const standings = await q.select().from(t.standings);
    for (const instance of ['gone', 'second'])
      await q.insert(t.standings).values(standings.map((row) => ({ ...row, instance })));
  });
  expect((await call('getPort', { id: 'port-0' })).status.backoff).toHaveLength(2);
  const unsentOn = async (id) => (await call('getPort', { id })).status.files.unsent;
  expect(onOne[0]).toEqual([2, (await unsentOn('port-6')) + (await unsentOn('port-0')), ['port-6', 'port-0']]);
  expect(await totals()).toEqual(onOne);

  await store.write(async ({ q, t }) => {
    const onSecond = and(eq(t.standings.instance, 'second'), eq(t.standings.portId, 'port-0'));
    const [{ standing }] = await q.select().from(t.standings).where(onSecond);
    standing.backoff.cause = { code: 'connection-lost' };
    await q
      .update(t.standings)
      .set({ standing, groupId: groupIdOf('partner.invalid', standing.backoff.cause) })
      .where(onSecond);
  });
  expect(await totals()).toEqual([...onOne, [1, await unsentOn('port-0'), ['port-0']]]);
});

test('a port is found by the end of the longest description', async () => {
  const { call, folderPort } = await operationKit();
  const description = String.fromCodePoint(
    ...Array.from({ length: 2000 }, (_, index) => 0x4e00 + ((index * 7919) % 20_000)),
  );
  await folderPort('wordy', { description });
  expect(idsOf((await call('listPorts', { search: description.slice(-5) })).items)).toEqual(['wordy']);
});

test('one action retries a whole group', async () => {
  const { call, pausedPorts, idle } = await operationKit({ engine: true });
  const [a, b] = await pausedPorts('a', 'b', 'still-down');
  await Promise.all([a.mount(), b.mount()]);
  expect(await call('retryPorts', { ids: ['a'], groups: [{ host: '', causeCode: 'path-missing' }] })).toEqual({
    count: 3,
  });
  await idle();
  expect(idsOf((await call('listPorts', { state: 'paused' })).items)).toEqual(['still-down']);
});

test('ports share a group only with the same status or folder, and a group lists and retries just its own', async () => {
  const partner = await startHttpPartner();
  onTestFinished(() => partner.stop());
  partner.script = ({ name }) => ({ status: Number(name) });
  const { call, pausedPorts, queue, idle } = await operationKit({ engine: true });
  await pausedPorts('north', 'south');
  for (const [id, status] of Object.entries({ a: 503, b: 503, c: 503, d: 404 })) {
    await call('createPort', { id, type: 'http', settings: { url: partner.url }, backoffPolicy: { threshold: 1 } });
    await queue(id, `${status}`);
  }
  await idle();

  const { groups } = await call('listBackoffGroups');
  expect(groups.map(({ ports }) => idsOf(ports).join()).sort()).toEqual(['c,b,a', 'd', 'north', 'south']);
  expect(groups[0].cause.httpStatus).toBe(503);
  expect(idsOf((await call('listPorts', { group: groups[0].id })).items)).toEqual(['c', 'b', 'a']);
  partner.script = undefined;
  expect(await call('retryPorts', { groupIds: [groups[0].id], exceptIds: ['b'] })).toEqual({ count: 2 });
  await idle();
  expect(idsOf((await call('listPorts', { state: 'paused' })).items)).toEqual(['d', 'b', 'south', 'north']);

  partner.script = () => ({ status: 503 });
  await call('retryPorts', { ids: ['d'] });
  await idle();
  const [merged] = (await call('listBackoffGroups')).groups;
  expect([merged.cause.httpStatus, idsOf(merged.ports)]).toEqual([503, ['d', 'b']]);
});

test('a retry sends what is due, or one file when none is', async () => {
  const { call, folderPort, queue, advance, idle } = await operationKit({ engine: true });
  const automation = { send: 'scheduled', sendSchedule: { everySeconds: 600 } };
  const { sendPath, mount } = await folderPort('a', { isUp: false, automation, backoffPolicy: { threshold: 1 } });
  for (const name of ['due-1', 'due-2']) await queue('a', name);
  await advance(601);
  const later = [await queue('a', 'later-1'), await queue('a', 'later-2')];
  expect(await call('previewSend', { portId: 'a', fileIds: [later[0].id] })).toEqual({ following: 2 });
  await mount();

  for (const sent of [
    ['due-1', 'due-2'],
    ['due-1', 'due-2', 'later-1'],
  ]) {
    await call('retryPorts', { ids: ['a'] });
    await idle();
    expect((await readdir(sendPath)).sort()).toEqual(sent);
  }
});

test('a port is found by its folder, and by two words in any order', async () => {
  const { call, folderPort } = await operationKit();
  await folderPort('north-orders');
  await folderPort('north-invoices');
  for (const search of ['ORDERS north', `north-orders${sep}out`])
    expect(idsOf((await call('listPorts', { search })).items)).toEqual(['north-orders']);
});

test('a cursor that is forged, or from another list, is refused', async () => {
  const { call, refusal, store } = await operationKit();
  await seed(store, { files: 10, ports: 2, partnerUrl });
  const { nextCursor } = await call('listFiles', { limit: 1 });
  for (const cursor of [nextCursor, '7', 'x', Buffer.from('ports 1e99').toString('base64url')]) {
    expect(await refusal('listPorts', { cursor })).toMatchObject({
      kind: 'invalid',
      fields: { cursor: expect.any(String) },
    });
  }
});
