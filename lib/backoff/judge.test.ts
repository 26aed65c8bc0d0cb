import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { defaultSettings } from '@/lib/model/settings';
import { judge } from './judge';
import { nextEarlyRunAt } from './next-run';
import { healthy } from './standing';

const policy = { ...defaultSettings.backoffPolicy, resumeEarly: true };
const hourMs = 3_600_000;
const fault = { cause: { code: 'connection-refused' }, isConnectionFault: true };
const verdictOf = (result) => result && (result === 'failed' ? { result, fault } : { result });

/** Plays turns such as `{ send: 'failed' }`, each when the pause before it has ended. */
function play(turns, rules = policy) {
  let now = 0;
  let judgement = { standing: healthy, notice: null };
  for (const { send, receive } of turns) {
    now = Math.max(now + 1, judgement.standing.backoff?.resumeAt ?? 0);
    judgement = judge(judgement.standing, { send: verdictOf(send), receive: verdictOf(receive) }, rules, now);
  }
  const { backoff, streaks } = judgement.standing;
  return {
    ...backoff,
    streaks,
    notice: judgement.notice?.kind,
    pauseHours: backoff?.resumeAt ? (backoff.resumeAt - now) / hourMs : null,
  };
}

const sends = (...results) => results.map((send) => ({ send }));
const receives = (...results) => results.map((receive) => ({ receive }));
const thrice = ['failed', 'failed', 'failed'];

describe('outside backoff', () => {
  test('the third failed cycle in a row begins a pause of an hour', () => {
    expect(play(sends('failed', 'failed'))).toMatchObject({ streaks: { send: 2 }, pauseHours: null });
    expect(play(sends(...thrice))).toMatchObject({ notice: 'paused', failures: 3, pauseHours: 1, direction: 'send' });
  });

  test.each(['success', 'partial'])('a %s sets the count back to nought', (result) => {
    expect(play(sends('failed', 'failed', result, 'failed', 'failed')).pauseHours).toBeNull();
  });

  test.each(['only-suspects', undefined])('%s leaves the count as it was', (result) => {
    expect(play(sends('failed', 'failed', result, 'failed')).pauseHours).toBe(1);
  });

  test('each direction has its own count', () => {
    const alternating = [0, 1, 2].flatMap(() => [{ receive: 'success' }, { send: 'failed' }]);
    expect(play(alternating).pauseHours).toBe(1);
    expect(play([...sends('failed', 'failed'), ...receives('failed', 'failed')]).pauseHours).toBeNull();
    expect(play(receives(...thrice))).toMatchObject({ pauseHours: 1, direction: 'receive' });
  });
});

describe('when a pause ends', () => {
  test.each([
    ['send', 'success', 'failed', 'ended'],
    ['send', 'failed', 'success', 'paused'],
    ['send', 'failed', 'failed', 'paused'],
    ['send', 'partial', 'failed', 'paused'],
    ['send', 'partial', 'success', undefined],
    ['send', 'only-suspects', undefined, undefined],
    ['send', undefined, 'success', undefined],
    ['send', undefined, undefined, undefined],
    ['receive', 'success', 'failed', 'ended'],
    ['receive', 'failed', 'success', 'ended'],
    ['receive', undefined, 'partial', 'ended'],
    ['receive', undefined, 'failed', 'paused'],
  ])('caused by %s, with send %s and receive %s: %s', (direction, send, receive, notice) => {
    const after = play([...thrice.map((result) => ({ [direction]: result })), { send, receive }]);
    expect(after.notice).toBe(notice);
    const expected = { ended: [undefined, null], paused: [4, 2], undefined: [3, null] }[notice];
    expect([after.failures, after.pauseHours]).toEqual(expected);
  });

  test('a port that is no longer skipped needs three more failures in a row for its next, longer pause', () => {
    const unskipped = sends(...thrice, 'partial');
    expect(play([...unskipped, ...sends('failed', 'failed', 'partial', 'failed', 'failed')]).pauseHours).toBeNull();
    expect(play([...unskipped, ...sends(...thrice)])).toMatchObject({ pauseHours: 2, failures: 6 });
  });

  test('leaving backoff resets the delay', () => {
    expect(play(sends(...thrice, 'failed', 'failed', 'success', ...thrice))).toMatchObject({
      pauseHours: 1,
      failures: 3,
    });
  });
});

test('an early run that fails keeps the count and the resume time, and doubles the wait for the next', () => {
  let { standing } = judge({ ...healthy, streaks: { send: 2, receive: 0 } }, { send: verdictOf('failed') }, policy, 0);
  const waits = [0, 1, 2].map(() => {
    const now = nextEarlyRunAt(standing.backoff, policy);
    ({ standing } = judge(standing, { send: verdictOf('failed') }, policy, now));
    return nextEarlyRunAt(standing.backoff, policy) - now;
  });
  expect(waits).toEqual([60_000, 120_000, 240_000]);
  expect(standing.backoff).toMatchObject({ failures: 3, resumeAt: hourMs });
});

test('over random sequences of cycles, the rules agree with a plain retelling of them', () => {
  const verdicts = fc.record({
    send: fc.constantFrom('failed', 'failed', 'failed', 'partial', 'success', 'only-suspects', undefined),
    receive: fc.constantFrom('failed', 'failed', 'partial', 'success', undefined),
    takes: fc.constantFrom('send', 'receive'),
  });
  const rules = fc.record({ threshold: fc.integer({ min: 1, max: 4 }), maxHours: fc.integer({ min: 1, max: 5 }) });

  const agrees = (drawn, { threshold, maxHours }) => {
    const turns = [];
    let model = { mode: 'normal', streaks: { send: 0, receive: 0 }, pauses: 0, cause: null };
    for (const { takes, ...results } of drawn) {
      const both = model.mode === 'paused' ? results : { [takes]: results[takes] };
      turns.push(both);
      const fresh = { send: 0, receive: 0 };
      const paused = { mode: 'paused', streaks: fresh, pauses: model.pauses + 1, cause: model.cause ?? takes };
      const isOut = both.send === 'success' || (model.cause === 'receive' && both.receive && both.receive !== 'failed');
      if (model.mode !== 'normal' && isOut) model = { mode: 'normal', streaks: fresh, pauses: 0, cause: null };
      else if (model.mode === 'paused')
        model = Object.values(both).includes('failed') ? paused : { ...model, mode: 'unskipped' };
      else if (both[takes] === 'failed' && ++model.streaks[takes] === threshold) model = paused;
      else if (both[takes] === 'success' || both[takes] === 'partial') model.streaks[takes] = 0;

      const actual = play(turns, { ...policy, threshold, maxSeconds: maxHours * 3600 });
      expect(actual.streaks).toEqual(model.streaks);
      expect(actual.pauses ?? 0).toBe(model.pauses);
      expect(actual.pauseHours).toBe(model.mode === 'paused' ? Math.min(model.pauses, maxHours) : null);
    }
  };
  fc.assert(fc.property(fc.array(verdicts, { maxLength: 40, size: 'max' }), rules, agrees), {
    seed: 20_270_101,
    numRuns: 300,
  });
});
