import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextRunAfter, scheduleSchema } from './schedule';

function nextRuns(schedule, after, anchor, count) {
  const runs = [];
  while (runs.length < count) runs.push(nextRunAfter(schedule, runs.at(-1) ?? after, anchor));
  return runs;
}

const inNewYork = (cron, after, count) =>
  nextRuns({ cron, timeZone: 'America/New_York' }, Date.parse(after), 0, count).map((at) =>
    new Date(at).toISOString().slice(5, 16),
  );

const springEve = '2027-03-13T12:00:00Z';
const autumnEve = '2027-11-06T12:00:00Z';

test('a daily run happens once on each daylight-saving day', () => {
  expect(inNewYork('30 2 * * *', springEve, 2)).toEqual(['03-14T07:00', '03-15T06:30']);
  expect(inNewYork('30 1 * * *', springEve, 2)).toEqual(['03-14T06:30', '03-15T05:30']);
  expect(inNewYork('30 2 * * *', autumnEve, 2)).toEqual(['11-07T07:30', '11-08T07:30']);
  expect(inNewYork('30 1 * * *', autumnEve, 2)).toEqual(['11-07T05:30', '11-08T06:30']);
});

test('a daily run that has happened is not repeated from within the repeated hour', () => {
  for (const after of ['2027-11-07T05:45:00Z', '2027-11-07T06:10:00Z'])
    expect(inNewYork('30 1 * * *', after, 1)).toEqual(['11-08T06:30']);
});

test.each([springEve, autumnEve])('a half-hourly run has no gap in the day after %s', (eve) => {
  const runs = nextRuns({ cron: '*/30 * * * *', timeZone: 'America/New_York' }, Date.parse(eve), 0, 60);
  expect(new Set(runs.slice(1).map((at, index) => (at - runs[index]) / 60_000))).toEqual(new Set([30]));
});

test('an interval counts from when it was set, and does not drift', () => {
  expect(nextRuns({ everySeconds: 60 }, 125_000, 5000, 2)).toEqual([185_000, 245_000]);
});

test('a schedule is taken as people type it', () => {
  expect(scheduleSchema.parse({ cron: '  0  9 * *\tmon-FRI ', timeZone: ' asia/shanghai ' })).toEqual({
    cron: '0 9 * * mon-FRI',
    timeZone: 'Asia/Shanghai',
  });
});

test.each([
  {},
  { cron: '0 0 30 2 *' },
  { cron: '2027-06-01T00:00:00' },
  { cron: '* * * * *', everySeconds: 5 },
  { cron: '* * * * *', timeZone: 'Mars' },
  { cron: '* * * * *', timeZone: 'BST' },
  { cron: '* * * * *', timeZone: '+08:00' },
])('%j is refused', (schedule) => expect(scheduleSchema.safeParse(schedule).success).toBe(false));

test('whatever is accepted has a next run in the future, at any time of year', () => {
  const part = (most) =>
    fc.oneof(
      fc.constant('*'),
      fc.nat(most).map(String),
      fc.nat(most).map((step) => `*/${step}`),
    );
  const cron = fc.tuple(part(61), part(25), part(32), part(13), part(8)).map((parts) => parts.join(' '));
  const timeZone = fc.constantFrom('UTC', 'America/New_York', 'Australia/Lord_Howe', 'Asia/Shanghai');
  const aroundChanges = fc.tuple(fc.constantFrom(springEve, autumnEve, '2027-04-03T06:00:00Z'), fc.nat(86_400_000));
  fc.assert(
    fc.property(fc.record({ cron, timeZone }), aroundChanges, (typed, [eve, laterMs]) => {
      const { data: schedule } = scheduleSchema.safeParse(typed);
      const now = Date.parse(eve) + laterMs;
      if (schedule) expect(nextRunAfter(schedule, now, 0)).toBeGreaterThan(now);
    }),
    { seed: 18, numRuns: 500 },
  );
});
