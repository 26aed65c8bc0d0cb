import { describe, expect, test } from 'vitest';
import { hours, httpRig, minutes, pausedRig } from '@/e2e/support/engine-rig';
import { operationKit } from '@/e2e/support/operation-kit';

const incidentsOf = async ({ call }) => (await call('listIncidents', {})).items.reverse();
const eventsOf = async (rig) => (await rig.alerts()).map(({ event }) => event);
/** The fake clock starts at 08:00. */
const at = (time: string) => `2027-03-01T${time}:00.000Z`;
const everyFiveMinutes = { automation: { receiveSchedule: { everySeconds: 300 } } };

describe('an incident', () => {
  test('opens with backoff, from the first failure, and not for a shorter outage', async () => {
    const rig = await httpRig();
    await rig.partner.stop();
    await rig.queue('a.txt');
    await rig.pass(minutes(5));
    await rig.partner.start();
    await rig.pass(minutes(25));
    expect(await incidentsOf(rig)).toEqual([]);

    await rig.partner.stop();
    await rig.queue('b.txt');
    await rig.pass(minutes(30));
    expect(await incidentsOf(rig)).toMatchObject([
      {
        portId: 'acme',
        state: 'open',
        startedAt: at('08:30'),
        openedAt: at('08:40'),
        endedAt: null,
        acknowledgedBy: null,
        durationSeconds: 1800,
        pausedSeconds: 1200,
        cause: { code: 'connection-refused' },
      },
    ]);
  });

  test('is not dated from a failure that the count kept while there was nothing to send', async () => {
    const rig = await httpRig();
    await rig.partner.stop();
    const [{ id }] = await rig.queue('a.txt');
    await rig.run('deleteFile', { id });
    await rig.pass(hours(6));
    await rig.queue('b.txt');
    await rig.pass(minutes(5));
    expect(await incidentsOf(rig)).toMatchObject([{ startedAt: at('14:00'), openedAt: at('14:05') }]);
  });

  test('outlasts saves, and counts only the time in pause as our own', async () => {
    const rig = await pausedRig();
    await rig.pass(minutes(20));
    await rig.save();
    expect((await rig.status()).backoff).toEqual([]);
    await rig.pass(minutes(15));
    await rig.partner.start();
    await rig.pass(hours(2));
    expect(await incidentsOf(rig)).toMatchObject([
      { startedAt: at('08:00'), endedAt: at('09:40'), endReason: 'recovered', pausedSeconds: (20 + 60) * 60 },
    ]);
    expect(await rig.alerts()).toMatchObject([
      { event: 'backoff.entered', isSameIncident: false },
      { event: 'backoff.ended', reason: 'saved' },
      { event: 'backoff.entered', isSameIncident: true },
      { event: 'backoff.ended', reason: 'automated-send' },
      { event: 'incident.resolved', durationMs: minutes(100), pausedMs: minutes(80), filesWaited: 3 },
    ]);
  });

  test('of sends is not ended by downloads while files wait, and is once none do', async () => {
    const rig = await httpRig();
    rig.refuse();
    const [{ id }] = await rig.queue('a.txt');
    await rig.pass(minutes(10));
    await rig.receive();
    expect(await incidentsOf(rig)).toMatchObject([{ state: 'open' }]);
    await rig.run('setFileAside', { id });
    await rig.receive();
    expect(await incidentsOf(rig)).toMatchObject([{ state: 'resolved' }]);
  });

  test('with no file left to show that the partner works is ended by a test of the saved settings', async () => {
    const { call, pausedPorts } = await operationKit({ engine: true });
    const [{ mount, sendPath }] = await pausedPorts('acme');
    const stateAfterTest = async (settings?) => {
      await call('testPort', { id: 'acme', settings });
      return (await incidentsOf({ call }))[0].state;
    };
    await mount();
    expect(await stateAfterTest()).toBe('open');
    await call('deleteFile', { id: (await call('listFiles', {})).items[0].id });
    expect(await stateAfterTest({ sendPath })).toBe('open');
    expect(await stateAfterTest()).toBe('resolved');
    expect((await call('getPort', { id: 'acme' })).status.state).toBe('paused');
  });

  test('of receives ends when the source answers, even with no file', async () => {
    const rig = await httpRig(everyFiveMinutes);
    await rig.partner.stop();
    await rig.pass(minutes(20));
    expect(await incidentsOf(rig)).toMatchObject([{ startedAt: at('08:05'), failing: ['receive'] }]);
    await rig.partner.start();
    await rig.receive();
    expect(await incidentsOf(rig)).toMatchObject([{ endedAt: at('08:20'), pausedSeconds: 300 }]);
    expect((await rig.alerts()).at(-1)).toMatchObject({ event: 'incident.resolved', pausedOn: ['main'] });

    await rig.partner.stop();
    await rig.pass(hours(1));
    expect(await incidentsOf(rig)).toMatchObject([{}, { state: 'open', startedAt: at('09:15') }]);
    expect(await eventsOf(rig)).toEqual(['backoff.entered', 'incident.resolved', 'incident.recurred']);
  });

  test('lasts until both directions work', async () => {
    const rig = await pausedRig(everyFiveMinutes);
    await rig.pass(hours(1));
    await rig.partner.start();
    rig.partner.script = ({ name }) => (name ? undefined : { status: 500 });
    await rig.send();
    expect(await incidentsOf(rig)).toMatchObject([{ state: 'open', failing: ['receive'] }]);
    rig.accept();
    await rig.pass(minutes(5));
    expect(await incidentsOf(rig)).toMatchObject([{ state: 'resolved' }]);
  });

  test('ends with its port, and stays on record', async () => {
    const rig = await pausedRig({ partner: 'Acme' });
    await rig.run('deletePort', { id: 'acme', discardFiles: true });
    expect(await incidentsOf(rig)).toMatchObject([{ partner: 'Acme', endReason: 'deleted', pausedSeconds: 0 }]);
  });

  test('is acknowledged by an operator, which everyone sees and which is no save', async () => {
    const rig = await pausedRig();
    const [{ id }] = await incidentsOf(rig);
    const before = await rig.call('getPort', { id: 'acme' });
    await expect(rig.call('acknowledgeIncident', { id }, 'viewer')).rejects.toMatchObject({ kind: 'forbidden' });
    await expect(rig.call('acknowledgeIncident', { id: id + 1 })).rejects.toMatchObject({ code: 'incident-not-found' });
    await rig.call('acknowledgeIncident', { id, note: ' Called the desk\n' }, 'operator');
    expect(await rig.call('getIncident', { id }, 'viewer')).toMatchObject({
      state: 'open',
      acknowledgedBy: { name: 'operator@example.com' },
      acknowledgedAt: at('08:10'),
      note: 'Called the desk',
    });
    expect(await rig.call('getPort', { id: 'acme' })).toEqual(before);
    expect((await rig.call('listAuditLog', {})).items[0].message).toBe(`Acknowledged incident ${id}: Called the desk`);
  });

  test('is put into words for the partner, in either language', async () => {
    const rig = await pausedRig();
    const [{ id }] = await incidentsOf(rig);
    const { text } = await rig.call('getPartnerMessage', { id });
    expect(text).toContain('deliver files to you since Mar 1, 2027, 08:00:00 UTC');
    expect(text).toContain('What we see: The connection to 127.0.0.1 was refused.');
    expect(text).toContain('3 files are waiting');
    expect((await rig.call('getPartnerMessage', { id, locale: 'zh' })).text).toContain('3 个文件等待发送');
    await rig.partner.start();
    await rig.send();
    await expect(rig.call('getPartnerMessage', { id })).rejects.toMatchObject({ code: 'incident-resolved' });
  });
});
