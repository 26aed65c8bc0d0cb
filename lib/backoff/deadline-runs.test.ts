import { expect, test } from 'vitest';
import { portOptionsSchema } from '@/lib/model/port';
import { nextDeadlineRun } from './deadline-runs';
import { initialState } from './state';

const minute = 60_000;
const options = portOptionsSchema.parse({});
const deadline = { name: 'orders', direction: 'send', state: 'at-risk', warnAt: 0, dueAt: 60 * minute };

function pause(lastMinute, cause = { code: 'timeout' }) {
  return { backoff: { cause, resumeAt: 240 * minute, earlyRun: { lastAt: lastMinute * minute, failed: 0 } } };
}

function nextRun(standings, { live = Object.keys(standings), ...state } = {}) {
  const port = {
    canSend: true,
    canReceive: false,
    hold: null,
    missingSettings: null,
    options,
    state: { progress: initialState(options.automation, 0), sendDueAt: 0, unmetDeadlines: [deadline], ...state },
    standings: new Map(Object.entries(standings)),
  };
  const run = nextDeadlineRun(port, live, 10 * minute);
  return run && [run.instance, run.at / minute];
}

test('instances take turns within one retry interval', () => {
  expect(nextRun({ a: pause(9), b: pause(4) })).toEqual(['b', 14]);
});

test('a partner’s Retry-After is kept', () => {
  expect(nextRun({ a: pause(9, { code: 'http-status', retryAfterSeconds: 1200 }) })).toEqual(['a', 29]);
});

test('there is none after a refused login or host key', () => {
  for (const code of ['login', 'host-key']) expect(nextRun({ a: pause(0), b: pause(0, { code }) })).toBeNull();
});

test('there is none while another instance runs the port, with nothing to do, or for files that a partner brings', () => {
  expect(nextRun({ a: pause(0) })).toEqual(['a', 10]);
  expect(nextRun({ a: pause(0) }, { live: ['a', 'b'] })).toBeNull();
  expect(nextRun({ a: pause(0) }, { sendDueAt: null })).toBeNull();
  expect(nextRun({ a: pause(0) }, { unmetDeadlines: [{ ...deadline, direction: 'receive' }] })).toBeNull();
});
