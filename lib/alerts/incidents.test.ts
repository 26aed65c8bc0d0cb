import { describe, expect, it, onTestFinished } from 'vitest';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { addMailbox, addReceiver, alertApp, ended, entered, loginRefused, raise } from '@/e2e/support/alert-rig';
import { hours, minutes } from '@/e2e/support/engine-rig';
import { bodyOf } from '@/e2e/support/operation-kit';

const told = ({ accepted }) => accepted.map(({ event, portId }) => `${event} ${portId}`);

/** Each port has just entered backoff. */
async function outage(app, ports) {
  const partner = await startHttpPartner();
  onTestFinished(() => partner.stop());
  await partner.stop();
  for (const port of ports) {
    await app.call('createPort', { type: 'http', settings: { url: partner.url }, ...port });
    await app.call('queueFile', { portId: port.id, name: 'a.txt', body: bodyOf('a') });
  }
  await app.pass(minutes(10));
  return partner;
}

describe('alerts about incidents', () => {
  it('mail one start and one real end, however often the port is saved', async () => {
    const app = await alertApp({ hasEngine: true });
    const { mails } = await addMailbox(app);
    const partner = await outage(app, [{ id: 'acme', partner: 'Acme' }]);
    for (let save = 0; save < 2; save++) {
      await app.call('savePort', { id: 'acme' });
      await app.pass(minutes(15));
    }
    await partner.start();
    await app.pass(hours(1));
    expect(mails.map(({ subject }) => subject)).toEqual([
      'Breakwater: Port acme is in backoff',
      'Breakwater: The incident on port acme is resolved',
    ]);
    expect(mails[0].text).toContain('It has been failing since Mar 1, 2027, 08:00:00 UTC.');
    expect(mails[1].text).toContain('lasted 1 h 35 min, of which 1 h 5 min was our own pause');
  });

  it('remind of a critical port every 30 minutes, but not on hold, and not once acknowledged', async () => {
    const app = await alertApp({ hasEngine: true });
    const hook = await addReceiver(app, { filter: { events: ['incident.reminder'] } });
    const times = (id) => hook.accepted.filter(({ portId }) => portId === id).map(({ at }) => at.slice(11, 16));
    await outage(app, [{ id: 'line', priority: 'critical' }, { id: 'other' }]);
    await app.pass(minutes(65));
    expect(told(hook)).toEqual(['incident.reminder line', 'incident.reminder line']);

    await app.call('holdPort', { id: 'line', until: '2027-03-01T10:00:00Z', reason: 'Upgrade' });
    await app.call('savePort', { id: 'other', priority: 'critical' });
    await app.pass(minutes(55));
    for (const { id } of (await app.call('listIncidents', {})).items) await app.call('acknowledgeIncident', { id });
    await app.call('savePort', { id: 'line' });
    await app.pass(hours(2));
    expect(times('line')).toEqual(['08:40', '09:10', '10:10']);
    expect(times('other')).toEqual(['09:15', '09:45']);
  });
});

describe('a channel’s filter', () => {
  it('lets through what fits each of its lists', async () => {
    const app = await alertApp();
    const ports = { a: ['Acme', 'critical'], b: ['ACME', 'low'], c: ['Globex', 'critical'], d: ['', 'normal'] };
    for (const [id, [partner, priority]] of Object.entries(ports))
      await app.call('createPort', { id, partner, priority, type: 'http', settings: { url: 'http://127.0.0.1:1' } });
    const byPartner = await addReceiver(app, { filter: { partners: [' acme '], events: ['login.refused'] } });
    const byBoth = await addReceiver(app, { filter: { partners: ['Acme', 'Initech'], priorities: ['critical'] } });
    await raise(app, Object.keys(ports), loginRefused);
    await raise(app, Object.keys(ports), entered());
    await app.pass(1000);
    expect(told(byPartner)).toEqual(['login.refused a', 'login.refused b']);
    expect(told(byBoth)).toEqual(['login.refused a', 'backoff.entered a']);
    expect(byBoth.accepted[0]).toMatchObject({ partner: 'Acme', priority: 'critical' });
  });

  it('gives mail the ends of backoff only when it names them', async () => {
    const app = await alertApp();
    const usual = await addMailbox(app);
    const asking = await addMailbox(app, {}, { filter: { events: ['backoff.ended'] } });
    await raise(app, ['acme'], ended);
    await app.pass(minutes(1));
    expect([usual.mails.length, asking.mails.length]).toEqual([0, 1]);
  });

  it('keeps the lists that a save leaves out, and refuses an unknown event', async () => {
    const app = await alertApp();
    const { id } = (await addReceiver(app, { filter: { partners: ['Acme'], priorities: ['low'] } })).channel;
    const { filter } = await app.call('saveAlertChannel', { id, filter: { priorities: [] } });
    expect(filter).toEqual({ partners: ['Acme'], priorities: [], events: [] });
    await expect(app.call('saveAlertChannel', { id, filter: { events: ['backoff.started'] } })).rejects.toMatchObject({
      fields: { 'filter.events.0': expect.stringContaining('backoff.entered') },
    });
  });
});
