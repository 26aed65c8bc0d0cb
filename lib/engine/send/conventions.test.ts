import { describe, expect, onTestFinished, test } from 'vitest';
import { hours, httpRig, minutes, numbered } from '@/e2e/support/engine-rig';
import { startRetention } from '../housekeeping/retention';

describe('a name template', () => {
  test('fixes name and number at queueing, through retries, a new template and a resend', async () => {
    const automation = { nameTemplate: ' PAY_{ Date:yyyyMMdd-HH }_{SEQ:4}{ext} ', timeZone: 'Pacific/Auckland' };
    const rig = await httpRig({ automation });
    const preview = await rig.call('previewName', { portId: 'acme', name: 'a.xml' });
    rig.refuse(() => true, 503);
    const [first] = await rig.queue('a.xml', 'b.xml');
    await rig.pass(hours(30));
    rig.accept();
    await rig.save({ automation: { nameTemplate: '{folder}/{seq}/{stem}' } });
    await rig.run('resendFile', { id: first.id });
    await rig.queue('c.xml');
    const names = ['PAY_20270301-21_0001.xml', 'PAY_20270301-21_0002.xml'];
    expect(rig.delivered()).toEqual([...names, names[0], '3_c']);
    expect(preview.name).toBe(names[0]);
  });

  test('gives uploads that come at once a number each, and a repeat none', async () => {
    const rig = await httpRig({ automation: { nameTemplate: '{seq}', send: 'off' } });
    const upload = (idempotencyKey) =>
      rig.call('queueFile', { portId: 'acme', name: 'a', idempotencyKey, body: new Blob(['a']).stream() });
    const files = await Promise.all(['a', 'b', 'a', 'c'].map(upload));
    expect([...new Set(files.map(({ name }) => name))].sort()).toEqual(['1', '2', '3']);
    expect(await upload('d')).toMatchObject({ name: '4', originalName: 'a' });
  });

  test('ends a file whose name grows too long as Error, at no cost to the port', async () => {
    const rig = await httpRig({ automation: { nameTemplate: '{name}{name}' } });
    await rig.queue('x'.repeat(200), 'a');
    expect(await rig.files()).toMatchObject([
      { status: 'error', cause: { code: 'name-invalid' } },
      { status: 'success' },
    ]);
    expect(await rig.status()).toMatchObject({ files: { unsent: 0, error: 1 }, send: { failures: 0 } });
  });

  test.each(['{nmae}', '{date:YYYY}', '{seq:0}', '{name', '../{name}', '/{name}'])(
    '%s is refused',
    async (nameTemplate) => {
      const rig = await httpRig();
      const { fields } = await rig.save({ automation: { nameTemplate } }).catch((failure) => failure);
      expect(fields['automation.nameTemplate']).toMatch(/not known\. Use \{name\}|cannot start/);
    },
  );
});

describe('strict order', () => {
  const automation = { order: 'strict', maxAttempts: 2 };

  test('delivers one file after another', async () => {
    const rig = await httpRig({ automation });
    let open = 0;
    let most = 0;
    rig.partner.script = async () => {
      most = Math.max(most, ++open);
      await new Promise((resolve) => setTimeout(resolve, 2));
      open--;
    };
    await rig.queue(...numbered(40));
    expect([rig.delivered(), most]).toEqual([numbered(40), 1]);
  });

  test('lets nothing pass a file that fails or is in Error, and names it, until it is set aside', async () => {
    const rig = await httpRig({ automation });
    rig.refuse((name) => name === 'bad', 422);
    const [, bad, , last] = await rig.queue('a', 'bad', 'c', 'd');
    const blocker = { id: bad.id, name: 'bad' };
    expect((await rig.status()).blocker).toEqual({ ...blocker, status: 'unsent' });
    await rig.pass(hours(2));
    await rig.queue('e');
    expect(await rig.send([last.id])).toMatchObject({ succeeded: 0, cause: { code: 'behind' } });
    expect(await rig.status()).toMatchObject({ state: 'idle', blocker: { ...blocker, status: 'error' } });
    expect((await rig.call('getFile', { id: last.id })).waiting).toEqual({ reason: 'behind', until: null, blocker });
    expect(rig.delivered()).toEqual(['a']);

    await rig.run('setFileAside', { id: bad.id });
    expect(rig.delivered()).toEqual(['a', 'c', 'd', 'e']);
    await rig.run('requeueFile', { id: bad.id });
    await rig.queue('f');
    await rig.pass(minutes(1));
    expect(rig.delivered()).not.toContain('f');
    rig.accept();
    await rig.send();
    expect(rig.delivered().slice(4)).toEqual(['bad', 'f']);
  });

  test('is not held up by a file that was in Error before it was switched on', async () => {
    const rig = await httpRig({ automation: { maxAttempts: 1 } });
    rig.refuse((name) => name === 'bad', 422);
    await rig.queue('bad', 'b');
    await rig.save({ automation });
    await rig.queue('c');
    await rig.pass(minutes(5));
    expect([rig.delivered(), (await rig.status()).files.error]).toEqual([['b', 'c'], 1]);
  });
});

describe('a port’s own retention', () => {
  const kept = async (rig) => (await rig.files()).map(({ hasContent }) => hasContent);

  test('of 0 drops contents with the delivery, and never before', async () => {
    const rig = await httpRig({ automation: { contentDays: 0 } });
    rig.refuse((name) => name === 'bad', 422);
    await rig.queue('a', 'bad');
    expect(await kept(rig)).toEqual([false, true]);
    expect(await rig.store.read.q.select().from(rig.store.read.t.payloads)).toHaveLength(1);
  });

  test('reaches earlier files a day after it is lowered, and outlives the port', async () => {
    const rig = await httpRig();
    const retention = startRetention({ store: rig.store, onFault: (error) => rig.faults.push(error) });
    onTestFinished(retention.stop);
    const pass = (count) => rig.clock.advance(hours(count), () => rig.engine.idle().then(retention.idle));
    await rig.queue('old');
    await pass(50);
    await rig.save({ automation: { contentDays: 2 } });
    await rig.queue('new');
    await pass(23);
    expect(await kept(rig)).toEqual([true, true]);
    await pass(3);
    expect(await kept(rig)).toEqual([false, true]);
    await rig.run('deletePort', { id: 'acme' });
    await pass(24);
    expect(await kept(rig)).toEqual([false, false]);
  });
});
