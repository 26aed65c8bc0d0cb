import { expect, test } from 'vitest';
import { cronOf, datesOf, weeklyOf } from './typed';

test('a time and days become a pattern, and the pattern reads back', () => {
  for (const [cron, weekly] of [
    ['0 6 * * 1-5', { time: '06:00', days: [1, 2, 3, 4, 5] }],
    ['5 23 * * *', { time: '23:05', days: [1, 2, 3, 4, 5, 6, 0] }],
    ['30 0 * * 0,3', { time: '00:30', days: [3, 0] }],
  ]) {
    expect(weeklyOf(cron)).toEqual(weekly);
    expect(cronOf(weekly)).toBe(cron);
  }
  expect(weeklyOf('0 6 * * 6-7').days).toEqual([6, 0]);
  for (const cron of ['0 6,18 * * *', '0 6 1 * *', '0 6 * * 1#2']) expect(weeklyOf(cron)).toBeNull();
});

test('dates are read as people paste them, and one that could be read two ways is left to be refused', () => {
  expect(datesOf(' 2027-12-25,2027/1/2\r\n2027年10月1日、２０２７.５.１； 03/04/2027 ')).toEqual([
    '2027-12-25',
    '2027-01-02',
    '2027-10-01',
    '2027-05-01',
    '03/04/2027',
  ]);
});
