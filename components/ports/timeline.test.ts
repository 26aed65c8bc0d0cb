import { expect, test } from 'vitest';
import { timelineOf } from './timeline';

const at = (minute) => `2027-01-01T09:${minute}:00.000Z`;
const cycles = [
  { id: 2, endedAt: at(40) },
  { id: 1, endedAt: at(30) },
];
const periods = [
  { id: 8, startedAt: at(30), endedAt: null },
  { id: 7, startedAt: at(10), endedAt: at(20) },
];
const keys = (hasOlderCycles) => timelineOf(cycles, periods, hasOlderCycles).map((event) => event.key);

test('a backoff stands above the cycle that began it', () => {
  expect(keys(false)).toEqual(['cycle-2', 'entered-8', 'cycle-1', 'ended-7', 'entered-7']);
});

test('backoffs from before the cycles that are loaded wait for them', () => {
  expect(keys(true)).toEqual(['cycle-2', 'entered-8', 'cycle-1']);
});
