import { randomBytes } from 'node:crypto';
import { expect } from 'vitest';
import type { Case } from './cases';
import { digests, faultOf, fetchAll, listAll } from './harness';

const empty = Buffer.alloc(0);
const filesOf = (...names) =>
  names.map((name) => ({ name, bytes: /\.(done|ok)$/i.test(name) ? empty : randomBytes(50) }));
const namesIn = (files) => [...files.keys()].sort();
const reasonsOf = async (port) => (await port.status()).receive.leftOut.examples;

async function offerAll(partner, ...names) {
  const files = filesOf(...names);
  for (const { name, bytes } of files) await partner.offer(name, bytes);
  return files;
}

/** Subfolders, moves and triggers. The send folder stands in for an archive, since the suite can see into it. */
export function conventions(it: Case): void {
  it('makes the subfolders that a name leads to, again if they go', ['atSource'], async (harness, partner) => {
    const files = await Promise.all(
      ['2027/01/a.csv', '2027/01/b.csv', '2027/订单/a.csv'].map((name) => harness.file(name)),
    );
    const session = await harness.connect('send');
    await Promise.all(files.map((file) => session.send(file)));
    expect(digests(await partner.delivered())).toEqual(digests(files));
    expect(await faultOf(harness.send(await harness.file('2027/01/a.csv')))).toMatchObject({ code: 'name-taken' });
    for (const name of ['../a.csv', 'a/../../b.csv', '/a.csv'])
      expect(await faultOf(session.send(await harness.file(name)))).toMatchObject({ code: 'name-invalid' });
    await partner.emptyTarget?.();
    await session.send(await harness.file('2027/01/c.csv'));
    expect(namesIn(await partner.delivered())).toContain('2027/01/c.csv');
  });

  it('fetches through a new session what a lost one has listed', ['atSource'], async (harness, partner) => {
    const [file] = await offerAll(partner, '2027/01/a.csv', '2027/01/a.csv.done');
    const settings = { subfolders: true, receiveTrigger: '{name}.done', afterReceive: 'delete' };
    const lost = await harness.connect('receive', { settings });
    const [listed] = await listAll(lost);
    lost.close();
    const session = await harness.connect('receive', { settings });
    expect(await fetchAll(session, listed)).toEqual(file.bytes);
    await session.removal.remove(listed);
    expect(namesIn(await partner.atSource())).toEqual([]);
  });

  it('enters subfolders when asked to', ['atSource'], async (harness, partner) => {
    const [top, deep, twin] = await offerAll(partner, 'a.csv', '2027/01/b.csv', '2027/02/b.csv', '2027/c.xml');
    const port = await harness.port({ subfolders: true, fileMask: '*.csv', afterReceive: 'delete' });
    expect(await port.receive()).toMatchObject({ succeeded: 3, failed: 0 });
    expect(await port.received()).toEqual(
      expect.arrayContaining([top, { ...deep, name: 'b.csv' }, { ...twin, name: 'b.csv' }]),
    );
    expect(namesIn(await partner.atSource())).toEqual(['2027/c.xml']);
  });

  it('moves what it has received, and overwrites nothing', ['atSource', 'occupy'], async (harness, partner) => {
    const [old] = filesOf('a.csv');
    await partner.occupy(old.name, old.bytes);
    const [same, other] = await offerAll(partner, 'a.csv', 'b.csv');
    const port = await harness.port({ afterReceive: 'move', movePath: partner.settings.sendPath });
    expect(await port.receive()).toMatchObject({ succeeded: 2, failed: 0 });
    expect(digests(await partner.delivered())).toEqual(digests([old, { ...same, name: 'a (1).csv' }, other]));
    expect(namesIn(await partner.atSource())).toEqual([]);
  });

  it('does not receive again what it has moved to a subfolder', ['atSource'], async (harness, partner) => {
    await offerAll(partner, 'a.csv', 'archive/old.csv');
    const movePath = `${String(partner.settings.receivePath).replace(/\/$/, '')}/archive`;
    const port = await harness.port({ subfolders: true, afterReceive: 'move', movePath });
    for (const _ of [1, 2]) await port.receive();
    expect(await port.received()).toMatchObject([{ name: 'a.csv' }]);
    expect(namesIn(await partner.atSource())).toEqual(['archive/a.csv', 'archive/old.csv']);
  });

  it('receives a file once whose move fails', ['receiveDirectory', 'atSource'], async (harness, partner) => {
    const files = await offerAll(partner, 'a.csv');
    const port = await harness.port({ afterReceive: 'move', movePath: `${partner.settings.sendPath}/missing` });
    for (const _ of [1, 2]) await port.receive();
    expect(await port.received()).toEqual(files);
    expect(digests(await partner.atSource())).toEqual(digests(files));
    expect((await port.log({ level: 'error' })).map(({ code }) => code)).toEqual(['source-not-removed']);
  });

  it(
    'adds a trigger after its file, and adds it to a file that a crash left without',
    ['occupy'],
    async (harness, partner) => {
      const settings = { sendTrigger: '{name}.done' };
      const [whole, cutOff, blocked] = await Promise.all(['a.xml', 'b.xml', 'c.xml'].map((name) => harness.file(name)));
      await partner.occupy(cutOff.name, cutOff.bytes);
      await partner.occupy('c.xml.done', empty);
      await harness.send(whole, { settings });
      expect(await harness.send({ ...cutOff, mayHaveLanded: true }, { settings })).toMatchObject({ wasThere: true });
      expect(await faultOf(harness.send(blocked, { settings }))).toMatchObject({ code: 'name-taken' });
      const triggers = filesOf('a.xml.done', 'b.xml.done', 'c.xml.done');
      expect(digests(await partner.delivered())).toEqual(digests([whole, cutOff, ...triggers]));
    },
  );

  it('adds no trigger to a file that failed', ['keepOnlyPart'], async (harness, partner) => {
    partner.keepOnlyPart();
    await faultOf(harness.send(await harness.file('a.xml', 4096), { settings: { sendTrigger: '{stem}.ok' } }));
    expect(namesIn(await partner.delivered())).toEqual([]);
  });

  for (const afterReceive of ['keep', 'delete', 'move']) {
    it(
      `waits for a trigger, and treats it as its file under ${afterReceive}`,
      ['atSource'],
      async (harness, partner) => {
        const [xml, pdf] = await offerAll(partner, 'a.xml', 'a.pdf', 'a.OK', 'b.xml');
        const port = await harness.port({
          receiveTrigger: '{stem}.ok',
          afterReceive,
          movePath: partner.settings.sendPath,
        });
        for (const _ of [1, 2]) await port.receive();
        expect(digests(await port.received())).toEqual(digests([xml, pdf]));
        expect(await reasonsOf(port)).toEqual([{ name: 'b.xml', reason: 'no-trigger' }]);
        const handled = ['a.OK', 'a.pdf', 'a.xml'];
        expect(namesIn(await partner.atSource())).toEqual([...(afterReceive === 'keep' ? handled : []), 'b.xml']);
        expect(namesIn(await partner.delivered())).toEqual(afterReceive === 'move' ? handled : []);
      },
    );
  }

  it('takes a file whose trigger was claimed by a run that was cut off', ['atSource'], async (harness, partner) => {
    const [file] = await offerAll(partner, 'a.xml', 'a.xml.done');
    const settings = { receiveTrigger: '{name}.done', afterReceive: 'delete' };
    const session = await harness.connect('receive', { settings });
    for (const listed of await listAll(session)) await fetchAll(session, listed);
    session.close();
    const port = await harness.port(settings);
    await port.receive();
    expect(await port.received()).toEqual([file]);
    expect(namesIn(await partner.atSource())).toEqual([]);
  });
}
