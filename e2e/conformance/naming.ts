import { expect } from 'vitest';
import { type Case, mib } from './cases';
import { digests, faultOf, listAll } from './harness';

const theirs = { name: 'a.csv', bytes: Buffer.from('theirs') };

export function naming(it: Case): void {
  it('by default leaves a file of the same name alone, and sends the next', ['occupy'], async (harness, partner) => {
    await partner.occupy(theirs.name, theirs.bytes);
    const [small, large, next] = await Promise.all([
      harness.file('a.csv'),
      harness.file('a.csv', 2 * mib),
      harness.file('b.csv'),
    ]);
    const session = await harness.connect('send');
    for (const file of [small, large]) {
      expect(await faultOf(session.send(file))).toMatchObject({
        code: 'name-taken',
        isConnectionFault: false,
        mayHaveLanded: false,
      });
    }
    await session.send(next);
    expect(digests(await partner.delivered())).toEqual(digests([theirs, next]));
  });

  it('overwrites when asked to', ['occupy'], async (harness, partner) => {
    await partner.occupy(theirs.name, theirs.bytes);
    const file = await harness.file('a.csv', 'new');
    await harness.send(file, { settings: { ifExists: 'overwrite' } });
    expect(digests(await partner.delivered())).toEqual(digests([file]));
  });

  it('takes a free name when asked to', ['occupy'], async (harness, partner) => {
    await partner.occupy(theirs.name, theirs.bytes);
    const [first, second] = await Promise.all([harness.file('a.csv'), harness.file('a.csv')]);
    const session = await harness.connect('send', { settings: { ifExists: 'rename' } });
    expect((await session.send(first)).location).toMatch(/a \(1\)\.csv$/);
    await session.send(second);
    const expected = [theirs, { ...first, name: 'a (1).csv' }, { ...second, name: 'a (2).csv' }];
    expect(digests(await partner.delivered())).toEqual(digests(expected));
  });

  for (const ifExists of ['fail', 'rename']) {
    it(`does not repeat a file that had landed, with ifExists ${ifExists}`, ['occupy'], async (harness, partner) => {
      if (ifExists === 'rename') await partner.occupy(theirs.name, theirs.bytes);
      const file = await harness.file('a.csv', 100_000);
      const { location } = await harness.send(file, { settings: { ifExists } });
      const before = digests(await partner.delivered());
      const again = await harness.send({ ...file, mayHaveLanded: true }, { settings: { ifExists } });
      expect(again).toMatchObject({ location, wasThere: true });
      expect(digests(await partner.delivered())).toEqual(before);
    });
  }

  it('does not mistake other bytes of the same size for an earlier try', ['occupy'], async (harness, partner) => {
    await partner.occupy(theirs.name, theirs.bytes);
    const [same, absent] = await Promise.all([harness.file('a.csv', 'oursss'), harness.file('b.csv')]);
    expect(await faultOf(harness.send({ ...same, mayHaveLanded: true }))).toMatchObject({ code: 'name-taken' });
    expect((await harness.send({ ...absent, mayHaveLanded: true })).wasThere).toBeFalsy();
    expect(digests(await partner.delivered())).toEqual(digests([theirs, absent]));
  });

  it(
    'reports a missing folder as a connection fault, and does not make it',
    ['removeFolders'],
    async (harness, partner) => {
      const file = await harness.file('a.csv');
      const [sender, receiver] = await Promise.all([harness.connect('send'), harness.connect('receive')]);
      await partner.removeFolders();
      const missing = { code: 'path-missing', isConnectionFault: true };
      expect(await faultOf(sender.send(file))).toMatchObject(missing);
      expect(await faultOf(listAll(receiver))).toMatchObject(missing);
      expect(await faultOf(harness.send(file))).toMatchObject(missing);
      expect(await faultOf(harness.receive())).toMatchObject(missing);
    },
  );
}
