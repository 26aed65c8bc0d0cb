import { expect, test } from 'vitest';
import { dueTimesAfter, lastDueTime } from './due-times';

const timing = (cron, timeZone = 'Europe/Berlin', skipDates = []) => ({ cron, timeZone, skipDates });
const at = (text) => Date.parse(`${text}Z`);

// In 2027 Berlin's clocks go forward on 28 March at 01:00 UTC, and back on 31 October at 01:00 UTC. New York's go back
// on 7 November at 06:00 UTC. Santiago skips the first hour of 5 September.
// biome-ignore format: a table
const cases = [
  ['a weekend and a holiday', timing('0 6 * * 1-5', 'Europe/Berlin', ['2027-04-26']), '2027-04-22T04:00', ['2027-04-23T04:00', '2027-04-27T04:00']],
  ['a holiday by the zone’s date', timing('0 6 * * *', 'Asia/Shanghai', ['2027-10-01']), '2027-09-29T12:00', ['2027-09-29T22:00', '2027-10-01T22:00']],
  ['midnight after a holiday', timing('0 0 * * *', 'UTC', ['2027-01-02']), '2027-01-01T00:00', ['2027-01-03T00:00']],
  ['a day of 23 hours', timing('0 6 * * *'), '2027-03-26T12:00', ['2027-03-27T05:00', '2027-03-28T04:00']],
  ['a day of 25 hours', timing('0 6 * * *'), '2027-10-29T12:00', ['2027-10-30T04:00', '2027-10-31T05:00']],
  ['a time that is skipped', timing('30 2 * * *'), '2027-03-27T12:00', ['2027-03-28T01:30', '2027-03-29T00:30']],
  ['a skipped time, just after the change', timing('30 2 * * *'), '2027-03-28T01:10', ['2027-03-28T01:30']],
  ['every hour, over a skipped one', timing('0 * * * *'), '2027-03-27T23:30', ['2027-03-28T00:00', '2027-03-28T01:00', '2027-03-28T02:00']],
  ['a time that is repeated', timing('30 2 * * *'), '2027-10-30T12:00', ['2027-10-31T00:30', '2027-11-01T01:30']],
  ['a repeated time, during the repeat', timing('30 2 * * *'), '2027-10-31T01:10', ['2027-11-01T01:30']],
  ['a repeated time in the west', timing('30 1 * * *', 'America/New_York'), '2027-11-06T12:00', ['2027-11-07T05:30', '2027-11-08T06:30']],
  ['a skipped midnight', timing('0 0 * * *', 'America/Santiago'), '2027-09-04T12:00', ['2027-09-05T04:00', '2027-09-06T03:00']],
  ['an offset with minutes', timing('0 6 * * *', 'Asia/Kathmandu'), '2027-01-01T12:00', ['2027-01-02T00:15']],
  ['the last day of the month', timing('0 12 L * *', 'UTC'), '2028-01-31T12:00', ['2028-02-29T12:00', '2028-03-31T12:00']],
  ['leap days', timing('0 0 29 2 *', 'UTC'), '2027-01-01T00:00', ['2028-02-29T00:00', '2032-02-29T00:00']],
  ['seconds', timing('*/10 * * * * *'), '2027-01-01T00:00:09.999', ['2027-01-01T00:00:10', '2027-01-01T00:00:20']],
];

test.each(cases)('%s', (_, deadline, after, expected) => {
  const times = expected.map(at);
  expect(dueTimesAfter(deadline, at(after), times.length)).toEqual(times);
  for (const [index, time] of times.entries()) {
    expect(lastDueTime(deadline, time)).toBe(time);
    if (index > 0) expect(lastDueTime(deadline, time - 1)).toBe(times[index - 1]);
  }
});

test('a pattern for one year has nothing before it or after it', () => {
  const once = timing('0 0 6 1 3 * 2027', 'UTC');
  expect(dueTimesAfter(once, at('2027-01-01T00:00'), 3)).toEqual([at('2027-03-01T06:00')]);
  expect(lastDueTime(once, at('2027-01-01T00:00'))).toBeNull();
});
