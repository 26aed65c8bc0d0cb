import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { openFiles } from '../support/open-files';
import { type Case, deleting, mib, shortTimeout } from './cases';
import { digests, faultOf, fetchAll, listAll, listOnly } from './harness';

export function brokenLinks(it: Case, hasFolders: boolean): void {
  for (const [fault, code] of [
    ['silent', 'timeout'],
    ['reset', 'connection-lost'],
  ] as const) {
    const overrides = fault === 'silent' ? shortTimeout : {};

    it(
      `fails an upload when the link is ${fault} mid-file, and a later try leaves only the file`,
      ['link'],
      async (harness, partner) => {
        const file = await harness.file('a.bin', 3 * mib);
        const session = await harness.connect('send', overrides);
        // A store may refuse a session's first upload for its condition, and the link must not break in that one.
        const first = await harness.file('first.txt');
        await session.send(first);
        partner.link.failAfter(fault, 'up', mib);
        const failure = await faultOf(session.send(file));
        expect(failure).toMatchObject({ code, isConnectionFault: false });
        expect((await partner.delivered()).has('a.bin')).toBe(false);
        await expect.poll(openFiles).not.toContain(file.content.path);
        partner.link.heal();
        await harness.send({ ...file, mayHaveLanded: failure.mayHaveLanded });
        expect(digests(await partner.delivered())).toEqual(digests([first, file]));
      },
    );

    it(
      `fails a download when the link is ${fault} mid-file, and the source keeps it`,
      ['link', 'offer'],
      async (harness, partner) => {
        const bytes = randomBytes(3 * mib);
        await partner.offer('a.bin', bytes);
        const session = await harness.connect('receive', overrides);
        partner.link.failAfter(fault, 'down', mib);
        const failure = await faultOf(listOnly(session).then((file) => fetchAll(session, file)));
        expect(failure).toMatchObject({ code, isConnectionFault: false });
        partner.link.heal();
        expect([...(await harness.receive()).values()].map((received) => received.equals(bytes))).toEqual([true]);
      },
    );

    if (!hasFolders) continue;
    it(`fails a listing as a connection fault when the link is ${fault}`, ['link'], async (harness, partner) => {
      const session = await harness.connect('receive', overrides);
      partner.link.fail(fault);
      expect(await faultOf(listAll(session))).toMatchObject({ code, isConnectionFault: true });
    });
  }

  if (hasFolders) {
    it(
      'fails a removal when the link breaks after the download, and the source keeps the file',
      ['link'],
      async (harness, partner) => {
        await partner.offer('a.edi', Buffer.from('order'));
        const session = await harness.connect('receive', deleting);
        const file = await listOnly(session);
        await fetchAll(session, file);
        partner.link.fail('reset');
        expect(await faultOf(session.removal.remove(file))).toMatchObject({ code: 'connection-lost' });
        partner.link.heal();
        expect([...(await harness.receive()).keys()]).toEqual(['a.edi']);
      },
    );
  }

  it(
    'times out when the server hangs after the data, and says if it may have landed',
    ['hangAfterData'],
    async (harness, partner) => {
      partner.hangAfterData();
      const failure = await faultOf(harness.send(await harness.file('a.edi'), shortTimeout));
      expect(failure).toMatchObject({ code: 'timeout', isConnectionFault: false });
      if ((await partner.delivered()).has('a.edi')) expect(failure.mayHaveLanded).toBe(true);
    },
  );

  it(
    'goes on with a download where its link broke, unless the file has changed',
    ['link', 'offer'],
    async (harness, partner) => {
      const port = await harness.port({});
      for (const isReplaced of [false, true]) {
        let bytes = randomBytes(20 * mib);
        await partner.offer('a.bin', bytes);
        partner.link.failAfter('reset', 'down', 18 * mib);
        expect(await port.receive()).toMatchObject({ succeeded: 0 });
        partner.link.heal();
        // Only bytes that were already read differ, and the version may well be the same.
        if (isReplaced) bytes = Buffer.concat([randomBytes(19 * mib), bytes.subarray(19 * mib)]);
        if (isReplaced) await partner.offer('a.bin', bytes);
        const before = partner.link.bytes.down;
        expect(await port.receive()).toMatchObject({ succeeded: 1, failed: 0 });
        if (!isReplaced) expect(partner.link.bytes.down - before).toBeLessThan(14 * mib);
        expect((await port.received()).at(-1).bytes.equals(bytes)).toBe(true);
      }
    },
  );

  // An HTTP request has no standard way to go on.
  if (hasFolders)
    it('goes on with an upload where its link broke', ['link'], async (harness, partner) => {
      const [first, file] = [await harness.file('first.txt'), await harness.file('a.bin', 160 * mib)];
      const session = await harness.connect('send');
      await session.send(first);
      partner.link.failAfter('reset', 'up', 144 * mib);
      const { mayHaveLanded } = await faultOf(session.send(file));
      partner.link.heal();
      const before = partner.link.bytes.up;
      await harness.send({ ...file, mayHaveLanded });
      // Up to four parts of 16 MiB were on their way to S3.
      expect(partner.link.bytes.up - before).toBeLessThan(82 * mib);
      expect(digests(await partner.delivered())).toEqual(digests([first, file]));
    });

  // A URL is fetched as it is listed, so its drip has a test of its own.
  if (hasFolders)
    it('times out a download that only drips', ['link'], async (harness, partner) => {
      await partner.offer('a.bin', randomBytes(30 * mib));
      const session = await harness.connect('receive', { timeoutMs: 1000 });
      const source = await listOnly(session);
      async function readWhileThrottled() {
        for await (const _ of session.fetch(source)) partner.link.bytesPerSecond = 60;
      }
      expect(await faultOf(readWhileThrottled())).toMatchObject({ code: 'timeout' });
    });

  it('goes on while a slow transfer moves, and never times out while idle', ['link'], async (harness, partner) => {
    const timeoutMs = 2000;
    const file = await harness.file('a.bin', 10 * mib);
    await partner.offer?.('b.bin', file.bytes);
    const [sender, receiver, idle] = await Promise.all([
      harness.connect('send', { timeoutMs }),
      partner.offer && harness.connect('receive', { timeoutMs }),
      harness.connect('send', { timeoutMs }),
    ]);
    // Fast enough that what the kernel's buffers hold at the end drains within the time-out.
    partner.link.bytesPerSecond = 4.5 * mib;
    const [, received] = await Promise.all([
      sender.send(file),
      receiver && listOnly(receiver).then((source) => fetchAll(receiver, source)),
      setTimeout(timeoutMs + 100),
    ]);
    if (receiver) expect(received.equals(file.bytes)).toBe(true);
    const next = await harness.file('c.bin');
    await idle.send(next);
    expect(digests(await partner.delivered())).toEqual(digests([file, next]));
  });
}
