import { expect, test } from 'vitest';
import { defaultSettings } from '@/lib/model/settings';
import { loseAttempt, pauseSeconds, retrySeconds } from './ladder';

const suspectWaitSeconds = (retryIntervalSeconds, lost) =>
  loseAttempt(lost - 1, { maxAttempts: 0, retryIntervalSeconds }, 0).retryAt / 1000;
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

test('pauses grow by an hour, up to twelve', () => {
  const minutes = upTo(14).map((nth) => pauseSeconds(defaultSettings.backoffPolicy, nth) / 60);
  expect(minutes).toEqual([60, 120, 180, 240, 300, 360, 420, 480, 540, 600, 660, 720, 720, 720]);
});

test('a suspect file waits twice as long after each lost attempt, up to twelve hours', () => {
  expect(upTo(10).map((lost) => suspectWaitSeconds(300, lost) / 60)).toEqual([
    5, 10, 20, 40, 80, 160, 320, 640, 720, 720,
  ]);
  expect(suspectWaitSeconds(300, 5000)).toBe(43_200);
});

test('Retry-After counts only when it is longer than the retry interval, and up to an hour', () => {
  expect([undefined, 10, 900, 86_400].map((retryAfter) => retrySeconds(300, retryAfter))).toEqual([
    300, 300, 900, 3600,
  ]);
  expect(retrySeconds(7200, 86_400)).toBe(7200);
});
