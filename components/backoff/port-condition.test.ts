import { expect, test } from 'vitest';
import { conditionOf } from './port-condition';

const quiet = { failures: 0, lastCause: null, nextRunAt: null };
const status = (overrides) => ({ state: 'idle', send: quiet, receive: quiet, backoff: [], hold: null, ...overrides });
const row = (resumeAt, code = 'timeout') => ({ resumeAt, cause: { code }, direction: 'send' });
const at = (hour) => `2027-01-01T${hour}:00:00.000Z`;

test('a paused port shows the instance that resumes first', () => {
  const backoff = [row(null), row(at(12)), row(at(11), 'dns')];
  expect(conditionOf(status({ state: 'paused', backoff }))).toMatchObject({
    kind: 'paused',
    instances: 2,
    nextRunAt: at(11),
    cause: { code: 'dns' },
  });
});

test('a port that is no longer skipped shows its next ordinary run', () => {
  const receive = { ...quiet, nextRunAt: at(10) };
  expect(conditionOf(status({ state: 'paused', backoff: [row(null)], receive }))).toMatchObject({
    kind: 'recovering',
    nextRunAt: at(10),
  });
});

test('a hold hides a backoff, and one still to come does not', () => {
  const both = { backoff: [row(at(11))], hold: { until: at(13) } };
  expect(conditionOf(status({ ...both, state: 'held' }))).toEqual({ kind: 'held', until: at(13) });
  expect(conditionOf(status({ ...both, state: 'paused' })).kind).toBe('paused');
});

test('below the threshold, the direction that fails most is shown, also while the other runs', () => {
  const failing = status({ state: 'running', send: { ...quiet, failures: 1 }, receive: { ...quiet, failures: 2 } });
  expect(conditionOf(failing)).toMatchObject({ kind: 'failing', failures: 2, direction: 'receive' });
});
