import { randomBytes } from 'node:crypto';
import { expect } from 'vitest';
import { type Case, deleting } from './cases';
import { digests, faultOf } from './harness';

const filesOf = (...sizes) => sizes.map((size, n) => ({ name: `${n}.bin`, bytes: randomBytes(size) }));

async function offerAll(partner, files) {
  for (const { name, bytes } of files) await partner.offer(name, bytes);
  return files;
}

const codesIn = async (port) => (await port.log()).map(({ code }) => code);

export function distrust(it: Case): void {
  it(
    'takes the whole of a file that is larger than stated',
    ['misstateSizes', 'atSource'],
    async (harness, partner) => {
      partner.misstateSizes((size) => (size === 5 ? 0 : Math.min(size, 65_536)));
      const files = await offerAll(partner, filesOf(5, 70_000, 65_537, 3_000_000));
      const port = await harness.port(deleting.settings);
      expect(await port.receive()).toMatchObject({ succeeded: 4, failed: 0 });
      expect(digests(await port.received())).toEqual(digests(files));
      expect(digests(await partner.atSource())).toEqual({});
    },
  );

  it(
    'takes a file that is smaller than stated, and does not delete it',
    ['misstateSizes', 'atSource'],
    async (harness, partner) => {
      partner.misstateSizes((size) => size + 500);
      const files = await offerAll(partner, filesOf(70_000));
      const port = await harness.port(deleting.settings);
      for (const _ of [1, 2]) await port.receive();
      expect(await port.received()).toEqual(files);
      expect([...(await partner.atSource()).values()]).toEqual([files[0].bytes]);
      expect(await codesIn(port)).toContain('source-not-removed');
    },
  );

  it('delivers to a server that misstates what it stored', ['misstateSizes'], async (harness, partner) => {
    partner.misstateSizes((size) => size + 500);
    const file = await harness.file('a.bin', 70_000);
    await harness.send(file);
    expect(digests(await partner.delivered())).toEqual(digests([file]));
  });

  for (const afterReceive of ['keep', 'delete']) {
    it(
      `takes a mailbox’s file with one open, under ${afterReceive}`,
      ['removeOnOpen', 'reads'],
      async (harness, partner) => {
        partner.removeOnOpen();
        partner.shortenReads?.();
        const files = await offerAll(partner, filesOf(0, 20_000, 400_000));
        const port = await harness.port({ afterReceive });
        expect(await port.receive()).toMatchObject({ succeeded: 3, failed: 0 });
        expect(digests(await port.received())).toEqual(digests(files));
        expect(partner.reads()).toBe(3);
        expect(await codesIn(port)).not.toContain('source-not-removed');
      },
    );

    it(
      `takes a file whose listed date is not its own, under ${afterReceive}`,
      ['misstateDates', 'atSource'],
      async (harness, partner) => {
        partner.misstateDates();
        const files = await offerAll(partner, filesOf(100));
        const port = await harness.port({ afterReceive });
        for (const _ of [1, 2, 3]) await port.receive();
        expect(await port.received()).toEqual(files);
        expect((await partner.atSource()).size).toBe(afterReceive === 'keep' ? 1 : 0);
      },
    );
  }

  for (const facts of [['size'], ['date'], ['size', 'date']] as const) {
    it(
      `takes each version once from a listing with no ${facts.join(' or ')}`,
      ['omitFacts'],
      async (harness, partner) => {
        partner.omitFacts([...facts]);
        const port = await harness.port({});
        const versions = [...filesOf(100), ...filesOf(200)];
        for (const version of versions) {
          await offerAll(partner, [version]);
          for (const _ of [1, 2]) await port.receive();
        }
        expect(await port.received()).toEqual(versions);
      },
    );
  }

  it('takes what a cut listing has, and warns once', ['cutListings'], async (harness, partner) => {
    partner.cutListings(3);
    await offerAll(partner, filesOf(1, 2, 3, 4, 5));
    const port = await harness.port({});
    for (const _ of [1, 2]) await port.receive();
    expect((await port.received()).length).toBeGreaterThan(0);
    expect((await port.status()).receive.leftOut.examples).toMatchObject([{ reason: 'listing-cut' }]);
    expect((await codesIn(port)).filter((code) => code === 'source-left-out')).toHaveLength(1);
  });

  it('finds a taken name in the listing where it may not ask', ['refuse', 'occupy'], async (harness, partner) => {
    partner.refuse(['stat']);
    const theirs = { name: 'a.csv', bytes: Buffer.from('theirs') };
    await partner.occupy(theirs.name, theirs.bytes);
    const [same, other] = await Promise.all([harness.file('a.csv'), harness.file('b.csv')]);
    expect(await faultOf(harness.send(same))).toMatchObject({ code: 'name-taken' });
    expect((await harness.send(other)).unchecked ?? []).not.toContain('name');
    expect(digests(await partner.delivered())).toEqual(digests([theirs, other]));
  });

  it('records what it had no way to check', ['refuse'], async (harness, partner) => {
    partner.refuse(['stat', 'list']);
    const port = await harness.port({});
    await port.queue('a.csv');
    expect(await port.files()).toMatchObject([{ status: 'success', unchecked: ['name', 'size'] }]);
  });

  it('takes a file once that it may neither look at nor delete', ['refuse', 'atSource'], async (harness, partner) => {
    partner.refuse(['stat', 'remove']);
    const files = await offerAll(partner, filesOf(100));
    const port = await harness.port(deleting.settings);
    for (const _ of [1, 2, 3]) await port.receive();
    expect(await port.received()).toEqual(files);
    expect([...(await partner.atSource()).values()]).toEqual([files[0].bytes]);
    expect(await codesIn(port)).toContain('source-not-removed');
  });

  it('deletes what it received where it may not rename', ['refuse', 'atSource'], async (harness, partner) => {
    partner.refuse(['rename']);
    const files = await offerAll(partner, filesOf(100, 200));
    const port = await harness.port(deleting.settings);
    await port.receive();
    expect(digests(await port.received())).toEqual(digests(files));
    expect(digests(await partner.atSource())).toEqual({});
  });
}
