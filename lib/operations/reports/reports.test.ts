import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { blockRows } from '@/db/reports/transfers';
import { expiriesOf, removeExpired } from '@/db/retention/expiries';
import { seed } from '@/e2e/bench/seed';
import { hours, httpRig, minutes, pausedRig } from '@/e2e/support/engine-rig';
import { operationKit } from '@/e2e/support/operation-kit';
import { percentileOf, roundedDelay } from '@/lib/model/delays';

/** The fake clock starts at 08:00. */
const at = (time: string) => `2027-03-01T${time}:00.000Z`;
const rowsOf = async ({ call }, filter = {}) => (await call('getPartnerReport', filter)).items;

describe('the partner report', () => {
  test('has availability, files and delays for any period, and holds are not downtime', async () => {
    const rig = await pausedRig({ partner: 'Acme' });
    await rig.run('holdPort', { id: 'acme', from: at('08:20'), until: at('12:00'), reason: 'Upgrade' });
    await rig.pass(minutes(40));
    await rig.run('liftHold', { id: 'acme' });
    await rig.partner.start();
    await rig.pass(minutes(20));
    await rig.pass(minutes(50));
    await rig.queue('d.txt', 'e.txt', 'f.txt', 'g.txt');

    // Down from 08:00 to 09:10, and on hold from 08:20 to 08:50.
    expect(await rowsOf(rig)).toEqual([
      {
        partner: 'Acme',
        portId: null,
        ports: 1,
        availability: 1 - 40 / 120,
        downtimeSeconds: 2400,
        incidents: 1,
        filesSent: 7,
        filesReceived: 0,
        medianDelaySeconds: 0,
        p95DelaySeconds: 4320,
        deadlinesMet: 0,
        deadlinesMissed: 0,
      },
    ]);
    expect(await rowsOf(rig, { from: at('09:00'), until: at('09:20') })).toMatchObject([
      { availability: 0.5, filesSent: 3 },
    ]);
    expect(await rowsOf(rig, { from: at('09:11') })).toMatchObject([{ availability: 1, incidents: 0, filesSent: 4 }]);
    expect(await rowsOf(rig, { until: at('07:00') })).toEqual([]);
    expect(await rowsOf(rig, { from: at('23:00') })).toEqual([]);
    expect((await rig.call('listIncidents', { partner: 'ACME', from: at('09:00') })).items).toMatchObject([
      { durationSeconds: 4200, heldSeconds: 1800, pausedSeconds: 3600 },
    ]);
    expect((await rig.call('listIncidents', { from: at('09:11') })).items).toEqual([]);
    expect(await rig.call('getAvailability', { portId: 'acme' })).toEqual({
      from: at('08:00'),
      until: at('10:00'),
      availability: 1 - 40 / 120,
      downtime: [
        { from: at('08:00'), until: at('08:20') },
        { from: at('08:50'), until: at('09:10') },
      ],
      lastSuccessAt: at('10:00'),
    });
    await expect(rowsOf(rig, { from: at('09:00'), until: at('08:00') })).rejects.toMatchObject({
      fields: { until: 'The period must not end before it begins.' },
    });
  });

  test('counts a deadline that was met late as missed, and not one that is still to come', async () => {
    const { call, folderPort, queue, advance, store, clock } = await operationKit({ engine: true });
    await folderPort('acme', { partner: 'Acme' });
    await queue('acme', 'a.txt');
    await advance(3600);
    const result = { portId: 'acme', portSeq: 1, name: 'Orders', direction: 'send', mask: '*', atLeast: 1 };
    const rest = { opensAt: 0, warnAt: 0, closesAt: 0, isWarned: false, files: 0, countedThrough: 0 };
    const due = [
      ['met', -3],
      ['late', -2],
      ['missed', -1],
      ['met', 1],
    ].map(([state, offset]) => ({ state, dueAt: clock.now() + minutes(offset) }));
    await store.write(({ q, t }) =>
      q.insert(t.deadlineResults).values(due.map((row) => ({ ...result, ...rest, ...row }))),
    );
    expect(await rowsOf({ call })).toMatchObject([{ deadlinesMet: 1, deadlinesMissed: 2 }]);
  });

  test('follows a port to its new partner, keeps a deleted one, and tells it from a later one of its id', async () => {
    const rig = await httpRig();
    await rig.queue('a.txt', 'b.txt');
    expect(await rowsOf(rig)).toMatchObject([{ partner: '', portId: 'acme', filesSent: 2 }]);
    await rig.save({ partner: 'Acme' });
    await rig.pass(hours(1));
    await rig.run('deletePort', { id: 'acme' });
    await rig.pass(hours(1));
    await rig.call('createPort', { id: 'acme', partner: 'Globex', type: 'http', settings: { url: rig.partner.url } });
    await rig.queue('c.txt');
    expect(await rowsOf(rig)).toMatchObject([
      { partner: 'Acme', filesSent: 2 },
      { partner: 'Globex', filesSent: 1 },
    ]);
    expect(await rowsOf(rig, { from: at('09:30') })).toMatchObject([{ partner: 'Globex' }]);
  });

  test('lists partners by name and then ports without one, in pages and as CSV', async () => {
    const { call, folderPort, everyItem, refusal } = await operationKit();
    const partners = { e: '', d: '', c: '=Zed', b: 'acme', a: 'Acme', f: '长江' };
    for (const [id, partner] of Object.entries(partners)) await folderPort(id, { partner });
    const names = async (filter) =>
      (await everyItem('getPartnerReport', filter)).map((row) => row.portId ?? row.partner.toLowerCase());
    for (const limit of [1, 2, 3, 100]) expect(await names({ limit })).toEqual(['=zed', 'acme', '长江', 'd', 'e']);
    expect(await names({ partner: 'ACME', byPort: true, limit: 1 })).toEqual(['a', 'b']);
    expect(await names({ search: 'E' })).toEqual(['=zed', 'acme', 'e']);
    expect(await refusal('getPartnerReport', { cursor: 'nonsense' })).toHaveProperty('fields.cursor');

    const lines = String(await buffer((await call('exportPartnerReport', {})).body)).split('\r\n');
    expect(lines[0]).toMatch(/^\ufeff"partner","portId","ports","availability"/);
    expect(lines[1]).toBe(`"'=Zed",,1,1,0,0,0,0,,,0,0`);
  });

  test('agrees with the files themselves where it reads running totals, also after old ones have expired', async () => {
    const kit = await operationKit();
    const { store, clock } = kit;
    await seed(store, { files: 4.5 * blockRows, ports: 4, days: 9, partnerUrl: 'http://127.0.0.1:1' });
    const delivered = (await kit.rowsOf('files')).filter(({ status }) => status === 'success');
    const daysAgo = (days) => Math.round(clock.now() - hours(24 * days));

    async function expectAgreement(from, until) {
      const period = { from: new Date(from).toISOString(), until: new Date(until).toISOString() };
      for (const portId of ['port-0', 'port-3']) {
        const delays = delivered
          .filter((file) => file.portId === portId && file.deliveredAt >= from && file.deliveredAt <= until)
          .map(({ createdAt, deliveredAt }) => Math.round((deliveredAt - createdAt) / 1000))
          .sort((a, b) => a - b);
        const exact = (share) => roundedDelay(delays[Math.ceil(share * delays.length) - 1]);
        expect(await rowsOf(kit, { ...period, portId })).toMatchObject([
          { filesSent: delays.length, medianDelaySeconds: exact(0.5), p95DelaySeconds: exact(0.95) },
        ]);
      }
    }
    for (const [from, until] of [
      [10, 0],
      [8.3, 0.7],
      [7, 3],
      [6.5, 5.5],
      [4.1, 4],
    ])
      await expectAgreement(daysAgo(from), daysAgo(until));

    const totals = await kit.rowsOf('transferTotals');
    const expiries = expiriesOf(store.read, { contentDays: 4.5, recordDays: 4.5 }, { now: clock.now(), skips: [] });
    const expiry = expiries.find(({ name }) => name === 'totals');
    await store.write((tx) =>
      removeExpired(
        tx,
        store.disk,
        expiry,
        totals.map(({ seq }) => seq),
      ),
    );
    expect([totals.length, (await kit.rowsOf('transferTotals')).length]).toEqual([16, 12]);
    await expectAgreement(daysAgo(4.5), clock.now());
  });
});

test('a delay is rounded by 5% at most, and percentiles are by nearest rank', () => {
  for (let seconds = 1; seconds < 1e8; seconds = Math.ceil(seconds * 1.003))
    expect(Math.abs(roundedDelay(seconds) / seconds - 1)).toBeLessThanOrEqual(0.05);
  expect([0.5, 0.95].map((share) => percentileOf({ 300: 1, 2: 10, 60: 9 }, share))).toEqual([2, 60]);
  expect(percentileOf({}, 0.5)).toBeNull();
});
