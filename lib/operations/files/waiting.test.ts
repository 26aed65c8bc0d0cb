import { expect, test } from 'vitest';
import { operationKit } from '@/e2e/support/operation-kit';

const at = (time) => `2027-03-01T${time}:00.000Z`;

test('a file says that it is next, behind its namesake, scheduled, held or switched off', async () => {
  const { call, folderPort, queue } = await operationKit();
  await folderPort('a');
  const { id, waiting } = await queue('a', 'x');
  expect(waiting).toEqual({ reason: 'queued', until: null });
  expect((await queue('a', 'x')).waiting.reason).toBe('behind');
  const waitingAfter = async (name, input) => {
    await call(name, { id: 'a', ...input });
    return (await call('getFile', { id })).waiting;
  };
  const scheduled = { automation: { send: 'scheduled', sendSchedule: { cron: '0 10 * * *' } } };
  expect(await waitingAfter('savePort', scheduled)).toEqual({ reason: 'scheduled', until: at('10:00') });
  expect(await waitingAfter('holdPort', { until: at('09:00'), reason: 'r' })).toEqual({
    reason: 'scheduled',
    until: at('10:00'),
  });
  expect(await waitingAfter('holdPort', { until: at('11:00'), reason: 'r' })).toEqual({
    reason: 'held',
    until: at('11:00'),
  });
  expect(await waitingAfter('savePort', { automation: { send: 'off' } })).toEqual({ reason: 'off', until: null });
});

test('in an outage it names the next retry, and then the end of the pause', async () => {
  const { call, folderPort, queue, advance, idle } = await operationKit({ engine: true });
  await folderPort('a', { isUp: false });
  const { id } = await queue('a', 'x');
  await idle();
  expect((await call('getFile', { id })).waiting).toEqual({ reason: 'retry', until: at('08:05') });
  await advance(600);
  expect((await queue('a', 'y')).waiting).toEqual({ reason: 'paused', until: at('09:10') });
});
