import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { TransportError } from '@/lib/model/transport-error';
import { LoginGate } from './login-gate';

const optionsOf = () => ({ timeoutMs: 60_000, signal: new AbortController().signal });
const never = () => new Promise(() => {});

test('four logins are under way at once, in order, whether they work or fail', async () => {
  const gate = new LoginGate();
  const begun = [];
  let underWay = 0;
  let most = 0;
  const numbers = Array.from({ length: 300 }, (_, number) => number);
  const logIn = async (number) => {
    begun.push(number);
    most = Math.max(most, ++underWay);
    await setImmediate();
    underWay--;
    if (number % 3 === 0) throw new TransportError({ code: 'login' });
  };
  await Promise.allSettled(numbers.map((number) => gate.run(optionsOf(), () => logIn(number))));
  expect([most, begun]).toEqual([4, numbers]);
});

test('a waiting login can be given up, and does not wait for ever behind a silent server', async () => {
  const gate = new LoginGate();
  for (let count = 0; count < 4; count++) void gate.run(optionsOf(), never);
  await expect(gate.run({ ...optionsOf(), signal: AbortSignal.timeout(1) }, never)).rejects.toThrow();
  expect(await gate.run({ ...optionsOf(), timeoutMs: 10 }, async () => 'tried')).toBe('tried');
});
