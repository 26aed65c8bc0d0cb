import { describe, expect, it } from 'vitest';
import { fixtures, openFixture, recordOf } from '@/e2e/stored-data/open';
import { hours, minutes } from '@/e2e/support/engine-rig';

describe.each(fixtures.filter((name) => name.startsWith('format-2')))('the outages of %s', (fixture) => {
  it('are incidents, dated from their first failure', async () => {
    const { api } = await openFixture(fixture);
    const { items } = await api.get('/incidents');
    expect(items).toMatchObject([
      { portId: 'recovered', state: 'resolved', endReason: 'recovered', failing: [], cause: { httpStatus: 503 } },
      { portId: '已暂停', state: 'open', endedAt: null, failing: ['send'], cause: { code: 'path-missing' } },
    ]);
    for (const { portId, startedAt, openedAt, endedAt } of items) {
      const cycles = (await api.get(`/ports/${portId}/cycles`)).items;
      expect(startedAt).toBe(cycles.findLast(({ result }) => result === 'failed').startedAt);
      expect((await api.get(`/ports/${portId}/backoff-periods`)).items).toMatchObject([
        { startedAt: openedAt, endedAt },
      ]);
    }
  });

  it('end when the partner works, with the whole pause counted', async () => {
    const { api, pass } = await openFixture(fixture);
    const { stepSeconds } = (await api.get('/ports/已暂停')).status.policy;
    await pass(hours(1) + minutes(1));
    expect((await api.get('/incidents?portId=已暂停')).items).toMatchObject([
      { state: 'resolved', pausedSeconds: stepSeconds },
    ]);
  });

  it('keep their holds, and their channels let everything through', async () => {
    const { api, store } = await openFixture(fixture);
    const holds = recordOf(fixture).answers['/ports'].items.flatMap(({ status }) => status.hold ?? []);
    expect(holds).toHaveLength(1);
    expect(await store.read.q.select().from(store.read.t.holdPeriods)).toMatchObject(
      holds.map(({ from, until }) => ({ startsAt: Date.parse(from), endsAt: Date.parse(until) })),
    );
    for (const { filter } of (await api.get('/alert-channels')).items)
      expect(filter).toEqual({ partners: [], priorities: [], events: [] });
  });
});
