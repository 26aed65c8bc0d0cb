import { rm, writeFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { ContentDamaged } from '@/lib/disk/checked-content';
import { TransportError } from '@/lib/model/transport-error';
import { type Case, mib, oddNames } from './cases';
import { digests, faultOf } from './harness';

export function sending(it: Case): void {
  it('delivers empty, small and large files byte for byte, and nothing else', [], async (harness, partner) => {
    const sizes = [0, 1, 4096, 32 * 1024 + 1, 9 * mib + 7];
    const files = await Promise.all(sizes.map((size) => harness.file(`${size}.bin`, size)));
    files.push(await harness.file('lines.txt', 'a\r\nb\nc\r\0'));
    const session = await harness.connect('send');
    const deliveries = await Promise.all(files.map((file) => session.send(file)));
    expect(digests(await partner.delivered())).toEqual(digests(files));
    expect(deliveries.filter(({ location, wasThere }) => !location || wasThere)).toEqual([]);
    expect(session.isOpen).toBe(true);
  });

  it('keeps odd names as they are', [], async (harness, partner) => {
    const files = await Promise.all(oddNames.map((name) => harness.file(name)));
    const session = await harness.connect('send');
    await Promise.all(files.map((file) => session.send(file)));
    expect(digests(await partner.delivered())).toEqual(digests(files));
  });

  it('does not blame the partner for contents that are missing here', [], async (harness, partner) => {
    const [lost, next] = await Promise.all([harness.file('lost.bin', mib), harness.file('next.bin')]);
    await rm((lost.content as { path: string }).path);
    const session = await harness.connect('send');
    const error = await session.send(lost).catch((thrown) => thrown);
    expect(error).not.toBeInstanceOf(TransportError);
    expect(error).toMatchObject({ code: 'ENOENT' });
    await (session.isOpen ? session.send(next) : harness.send(next));
    expect(digests(await partner.delivered())).toEqual(digests([next]));
  });

  it('never gives damaged contents their name', [], async (harness, partner) => {
    for (const size of [100_000, 3 * mib]) {
      const file = await harness.file('a.bin', size);
      const flipped = Buffer.from(file.bytes).fill(file.bytes[9] ^ 1, 9, 10);
      for (const damaged of [flipped, file.bytes.subarray(0, size - 1)]) {
        await writeFile(file.content.path, damaged);
        await expect(harness.send(file)).rejects.toBeInstanceOf(ContentDamaged);
      }
    }
    await expect.poll(async () => digests(await partner.delivered())).toEqual({});
  });

  it(
    'fails a file that the server refuses after its data, and leaves nothing',
    ['failAfterData'],
    async (harness, partner) => {
      const code = partner.failAfterData();
      expect(await faultOf(harness.send(await harness.file('a.bin', 100_000)))).toMatchObject({
        code,
        isConnectionFault: false,
      });
      expect(digests(await partner.delivered())).toEqual({});
    },
  );

  it('fails a file of which the server kept only part', ['keepOnlyPart'], async (harness, partner) => {
    partner.keepOnlyPart();
    for (const size of [4096, mib]) {
      const fault = await faultOf(harness.send(await harness.file(`${size}.bin`, size)));
      expect(fault).toMatchObject({ code: 'incomplete', isConnectionFault: false });
    }
    expect(digests(await partner.delivered())).toEqual({});
  });

  it('counts a file as delivered that the partner takes as it lands', ['takeOnArrival'], async (harness, partner) => {
    partner.takeOnArrival();
    const file = await harness.file('a.edi');
    await harness.send(file);
    expect(digests(await partner.delivered())).toEqual(digests([file]));
  });

  it(
    'narrows for a server that allows little at once, and every file goes',
    ['allowAtOnce'],
    async (harness, partner) => {
      partner.allowAtOnce(2);
      const files = await Promise.all(
        Array.from({ length: 16 }, (_, n) => harness.file(`${n}.bin`, n % 4 ? 100 : 200_000)),
      );
      const session = await harness.connect('send');
      await Promise.all(files.map((file) => session.send(file)));
      expect(digests(await partner.delivered())).toEqual(digests(files));
    },
  );

  it('rejects what is in flight when it is closed', [], async (harness, partner) => {
    const file = await harness.file('a.bin', 8 * mib);
    const session = await harness.connect('send');
    const fault = faultOf(session.send(file));
    session.close();
    await fault;
    expect(session.isOpen).toBe(false);
    expect((await partner.delivered()).has('a.bin')).toBe(false);
  });
}
