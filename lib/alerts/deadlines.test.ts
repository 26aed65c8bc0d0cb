import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { addReceiver } from '@/e2e/support/alert-rig';
import { backgroundApp } from '@/e2e/support/background-app';
import { hours, minutes } from '@/e2e/support/engine-rig';
import { bodyOf } from '@/e2e/support/operation-kit';
import { pgpParties } from '@/e2e/support/pgp-partner';
import { postgresUrl, scratchDir } from '@/e2e/support/test-store';
import { metricsText } from '@/lib/api/metrics';

// The clock starts on Monday 1 March 2027 at 08:00 UTC. The deadline is at 10:00 UTC, and warns from 09:00.
const daily = { name: 'orders', cron: '0 11 * * 1-5', timeZone: 'Europe/Berlin', mask: '*.edi' };
const today = (time) => `2027-03-01T${time}:00.000Z`;

async function withPort(port, deadline, options = {}) {
  const rig = {
    app: await backgroundApp(options),
    upload: (name, content = name) => rig.app.call('queueFile', { portId: 'acme', name, body: bodyOf(content) }),
    rows: async () => (await rig.app.call('listDeadlines', { portId: 'acme' })).items,
    /** Oldest first, once the watch has looked. */
    async states() {
      await rig.app.pass(1000);
      return (await rig.rows()).map(({ state }) => state).reverse();
    },
    until: (time) => rig.app.pass(Date.parse(today(time)) - rig.app.clock.now()),
    alerts: () => hook.accepted.filter(({ event }) => event.startsWith('deadline.')),
    events: () => rig.alerts().map(({ event }) => event.replace('deadline.', '')),
    status: async () => (await rig.app.call('getPort', { id: 'acme' })).status,
  };
  const hook = await addReceiver(rig.app);
  await rig.app.call('createPort', { id: 'acme', ...port, deadlines: [{ ...daily, ...deadline }] });
  return rig;
}

const withInbox = (deadline = {}) =>
  withPort({ type: 'inbox', settings: {} }, { direction: 'receive', ...deadline }, { hasEngine: false });

/** Its folder is missing until `mount`. */
async function withFolder(direction, deadline = {}, automation = {}) {
  const path = join(await scratchDir(), 'partner');
  const port = { type: 'folder', settings: { [`${direction}Path`]: path, settleSeconds: 0 }, automation };
  return Object.assign(await withPort(port, { direction, ...deadline }), { path, mount: () => mkdir(path) });
}

describe('a deadline for receiving', () => {
  it('does not count an empty file once that is deleted', async () => {
    const rig = await withInbox();
    await rig.app.call('deleteFile', { id: (await rig.upload('a.edi', '')).id });
    expect(await rig.states()).toEqual(['waiting']);
    await rig.app.call('deleteFile', { id: (await rig.upload('b.edi')).id });
    expect(await rig.states()).toEqual(['met']);
  });

  it('is at risk, missed and late, and alerts once for each over restarts', async () => {
    const rig = await withInbox();
    expect(await rig.rows()).toMatchObject([
      { portId: 'acme', dueAt: today('10:00'), countsFrom: '2027-02-26T10:00:00.000Z', state: 'waiting' },
    ]);
    for (const time of ['09:30', '10:30']) {
      await rig.until(time);
      rig.app = await rig.app.restart();
    }
    expect(await rig.states()).toEqual(['missed', 'waiting']);
    expect(await metricsText(rig.app.store)).toContain('breakwater_port_deadlines_missed{port="acme"} 1');
    await rig.until('11:00');
    await rig.upload('a.edi');
    expect((await rig.states())[0]).toBe('late');
    rig.app = await rig.app.restart();
    await rig.until('12:00');
    expect(rig.alerts()).toMatchObject([
      { event: 'deadline.at-risk', at: today('09:00'), name: 'orders', dueAt: today('10:00'), risk: 'time' },
      { event: 'deadline.missed', at: today('10:00') },
      { event: 'deadline.late', metAt: today('11:00') },
    ]);
  });

  it('counts only files that match and are not empty, also once they are deleted', async () => {
    const rig = await withInbox({ atLeast: 2 });
    await rig.upload('empty.edi', '');
    await rig.upload('a.xml');
    const { id } = await rig.upload('A.EDI');
    await rig.app.call('deleteFile', { id });
    expect(await rig.states()).toEqual(['waiting']);
    await rig.upload('b.edi');
    await rig.until('10:01');
    expect(await rig.states()).toEqual(['met', 'waiting']);
    expect(rig.events()).toEqual([]);
  });

  it('judges each due time that passed while the server was down', async () => {
    const rig = await withInbox();
    // The server stops before the watch has seen this file.
    await rig.upload('a.edi');
    rig.app = await rig.app.restart(async () => rig.app.clock.freeze(hours(3 * 24)));
    expect(await rig.states()).toEqual(['met', 'missed', 'missed', 'waiting']);
    await rig.upload('b.edi');
    expect(await rig.states()).toEqual(['met', 'missed', 'late', 'met']);
    expect(rig.events()).toEqual(['missed', 'missed', 'late']);
  });

  it('catches up on more due times than one commit takes', async () => {
    const rig = await withInbox({ cron: '0 * * * *', warnSeconds: 0 });
    rig.app = await rig.app.restart(async () => rig.app.clock.freeze(hours(70)));
    expect(await rig.states()).toEqual([...Array(70).fill('missed'), 'waiting']);
    const first = await rig.app.call('listDeadlines', { limit: 70 });
    const second = await rig.app.call('listDeadlines', { cursor: first.nextCursor });
    expect(second).toMatchObject({ items: [{ dueAt: today('09:00') }], nextCursor: null });
  });

  it('counts anew when it is edited, warns no second time, and keeps its past when it is removed', async () => {
    const rig = await withInbox();
    const save = (...changes) =>
      rig.app.call('savePort', {
        id: 'acme',
        deadlines: changes.map((change) => ({ ...daily, direction: 'receive', ...change })),
      });
    await rig.upload('a.xml');
    await rig.until('09:10');
    await save({ mask: '*.xml' });
    expect(await rig.states()).toEqual(['met']);
    await save({ mask: '*.xml', atLeast: 2 });
    expect(await rig.states()).toEqual(['at-risk']);
    await rig.until('10:10');
    await save();
    expect(await rig.rows()).toMatchObject([{ state: 'missed', isOpen: false }]);
    expect((await rig.status()).unmetDeadlines).toEqual([]);
    await rig.app.pass(hours(30));
    expect(rig.events()).toEqual(['at-risk', 'missed']);
  });

  it('ends with its port, and a new port of that id starts afresh', async () => {
    const rig = await withInbox();
    await rig.upload('a.edi');
    await rig.until('10:10');
    await rig.upload('b.edi');
    await rig.app.call('deletePort', { id: 'acme', discardFiles: true });
    await rig.app.pass(1000);
    expect((await rig.app.call('listDeadlines', {})).items).toMatchObject([{ state: 'met', isOpen: false }]);
    const deadlines = [{ ...daily, direction: 'receive' }];
    await rig.app.call('createPort', { id: 'acme', type: 'inbox', settings: {}, deadlines });
    expect(await rig.states()).toEqual(['waiting']);
  });

  it('is not put at risk by a hold, where partners bring the files', async () => {
    const rig = await withInbox();
    await rig.app.call('holdPort', { id: 'acme', until: today('12:00'), reason: 'Maintenance' });
    expect(await rig.states()).toEqual(['waiting']);
  });

  it('is refused with the field that is wrong', async () => {
    const { app } = await withInbox();
    const fieldsOf = (...changes) =>
      app
        .call('savePort', {
          id: 'acme',
          deadlines: changes.map((change) => ({ ...daily, direction: 'receive', ...change })),
        })
        .catch(({ fields }) => Object.keys(fields));
    expect(await fieldsOf({}, { name: ' orders ' })).toEqual(['deadlines.1.name']);
    expect(await fieldsOf({ direction: 'send' })).toEqual(['deadlines.0.direction']);
    expect(await fieldsOf({ atLeast: 0 })).toEqual(['deadlines.0.atLeast']);
    expect(await fieldsOf({ cron: '0 0 31 2 *', timeZone: 'CEST', skipDates: ['2027-02-30'] })).toEqual(
      ['cron', 'timeZone', 'skipDates.0'].map((field) => `deadlines.0.${field}`),
    );
  });

  it.runIf(postgresUrl)('alerts once in a cluster', async () => {
    const rig = await withInbox();
    const second = await backgroundApp({ hasEngine: false, place: rig.app.place, instance: 'second' });
    await rig.app.clock.advance(hours(3), () => Promise.all([rig.app.idle(), second.idle()]));
    await expect.poll(rig.events).toEqual(['at-risk', 'missed']);
    expect(await rig.states()).toEqual(['missed', 'waiting']);
  });
});

describe('a deadline for sending', () => {
  it('is unmet while a matching file waits, and late once that has gone', async () => {
    const rig = await withFolder('send', {}, { send: 'off' });
    await rig.mount();
    const send = ({ id }) => rig.app.call('sendFiles', { portId: 'acme', fileIds: [id] });
    await rig.upload('other.xml');
    await send(await rig.upload('a.edi'));
    expect(await rig.states()).toEqual(['met']);
    const waiting = await rig.upload('b.edi');
    expect(await rig.states()).toEqual(['waiting']);
    await rig.until('10:05');
    await rig.upload('tomorrow.edi');
    expect(await rig.states()).toEqual(['missed', 'waiting']);
    await send(waiting);
    expect(await rig.states()).toEqual(['late', 'waiting']);
    expect(rig.events()).toEqual(['at-risk', 'missed', 'late']);
  });

  it('is at risk at once when a hold would outlast it, until that is lifted', async () => {
    const rig = await withFolder('send');
    const hold = (until) => rig.app.call('holdPort', { id: 'acme', from: today('09:30'), until, reason: 'Upgrade' });
    await hold(today('09:50'));
    expect(await rig.states()).toEqual(['waiting']);
    await hold(today('10:30'));
    expect(await rig.states()).toEqual(['at-risk']);
    await rig.app.call('liftHold', { id: 'acme' });
    expect(await rig.states()).toEqual(['waiting']);
    await rig.until('09:30');
    expect(rig.alerts()).toMatchObject([{ event: 'deadline.at-risk', risk: 'hold' }]);
  });
});

describe('a paused port', () => {
  /** It fails three times, from 08:00 if it sends and from 09:00 if it receives, and is then paused for four hours. */
  async function paused(direction) {
    const rig = await withFolder(
      direction,
      {},
      direction === 'receive' ? { receiveSchedule: { cron: '0 * * * *' } } : {},
    );
    await rig.app.call('savePort', { id: 'acme', backoffPolicy: { stepSeconds: 4 * 3600 } });
    if (direction === 'send') await rig.upload('a.edi');
    return rig;
  }

  it('is at risk at once, and runs each retry interval from the warning until an hour past', async () => {
    const rig = await paused('send');
    await rig.until('08:11');
    expect(rig.alerts()).toMatchObject([{ event: 'deadline.at-risk', risk: 'pause' }]);
    expect((await rig.status()).earlyRun).toEqual({ at: today('09:00'), deadline: 'orders' });
    await rig.until('12:00');
    const { backoff, earlyRun } = await rig.status();
    expect({ backoff, earlyRun }).toMatchObject({
      backoff: [{ failures: 3, resumeAt: today('12:10') }],
      earlyRun: null,
    });
    const { items } = await rig.app.call('listTransactionLog', { portId: 'acme' });
    const tries = items.map(({ at }) => Date.parse(at)).reverse();
    expect(tries.slice(3)).toEqual(Array.from({ length: 25 }, (_, n) => Date.parse(today('09:00')) + minutes(5 * n)));
  });

  it('meets the deadline when the partner is back in time', async () => {
    const rig = await paused('receive');
    await rig.until('09:42');
    expect((await rig.status()).state).toBe('paused');
    await rig.mount();
    await writeFile(join(rig.path, 'a.edi'), 'order');
    await rig.until('09:46');
    expect(await rig.rows()).toMatchObject([{ state: 'met', metAt: today('09:45') }]);
    expect((await rig.status()).backoff).toEqual([]);
  });

  it('gets no early run during a hold', async () => {
    const rig = await paused('send');
    await rig.until('08:30');
    await rig.mount();
    await rig.app.call('holdPort', { id: 'acme', until: today('09:50'), reason: 'Upgrade' });
    await rig.until('09:51');
    expect(await rig.rows()).toMatchObject([{ state: 'met', metAt: today('09:50') }]);
  });
});

describe.each(['*.edi', '*.edi.pgp'])('with PGP, the mask %s', (mask) => {
  async function usePgp({ app }, automation = {}) {
    const parties = await pgpParties((key) => app.call('importKey', key));
    await app.call('savePort', { id: 'acme', pgp: parties.pgp, automation });
    return parties;
  }

  it('counts a file that has been decrypted, and none that was rejected', async () => {
    const rig = await withInbox({ mask });
    const { us, bank } = await usePgp(rig);
    await rig.upload('a.edi.pgp', 'no PGP');
    await rig.upload('a.csv.pgp', await bank.encrypt('other', us));
    expect(await rig.states()).toEqual(['waiting']);
    await rig.upload('b.edi.pgp', await bank.encrypt('order', us));
    expect(await rig.states()).toEqual(['met']);
  });

  it.each([null, 'PAY_{seq}{ext}.pgp'])('sees a file wait and go, with the template %s', async (nameTemplate) => {
    const rig = await withFolder('send', { mask }, { send: 'off' });
    await rig.mount();
    await usePgp(rig, { nameTemplate });
    await rig.upload('a.edi');
    await rig.app.call('sendFiles', { portId: 'acme' });
    await rig.app.idle();
    expect(await rig.states()).toEqual(['met']);
    await rig.upload('b.edi');
    expect(await rig.states()).toEqual(['waiting']);
  });
});
