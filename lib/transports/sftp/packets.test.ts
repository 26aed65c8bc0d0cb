import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encode } from './encoding';
import { PacketSplitter } from './packets';

test('packets come out whole however the stream is cut', () => {
  const property = fc.property(
    fc.array(fc.uint8Array({ minLength: 1, maxLength: 40 })),
    fc.infiniteStream(fc.integer({ min: 1, max: 60 })),
    (bodies, cuts) => {
      const stream = encode(...bodies.map((body) => Buffer.from(body)));
      const packets = [];
      const splitter = new PacketSplitter((packet) => packets.push(new Uint8Array(packet)));
      for (let start = 0, end = 0; start < stream.length; start = end) {
        end += cuts.next().value;
        splitter.push(stream.subarray(start, end));
      }
      expect(packets).toEqual(bodies);
    },
  );
  fc.assert(property, { seed: 1 });
});

test('words from a shell are refused at once, and quoted', () => {
  const splitter = new PacketSplitter(() => {});
  expect(() => splitter.push(Buffer.from('This account is not available.\n'))).toThrow(
    'This account is not available.',
  );
});
