import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encode, Reader } from './encoding';
import { PacketSplitter } from './packets';

const anyBody = fc.uint8Array({ minLength: 1, maxLength: 40 });
const dataBody = fc.uint8Array({ maxLength: 200 }).map((bytes) => Uint8Array.of(103, ...bytes));

test('packets come out whole however the stream is cut', () => {
  const property = fc.property(
    fc.array(fc.oneof(anyBody, dataBody)),
    fc.infiniteStream(fc.integer({ min: 1, max: 60 })),
    (bodies, cuts) => {
      const stream = encode(...bodies.map((body) => Buffer.from(body)));
      const packets = [];
      const splitter = new PacketSplitter((packet, more = []) =>
        packets.push(new Uint8Array(Buffer.concat([packet, ...more]))),
      );
      for (let start = 0, end = 0; start < stream.length; start = end) {
        end += cuts.next().value;
        splitter.push(stream.subarray(start, end));
      }
      expect(packets).toEqual(bodies);
    },
  );
  fc.assert(property, { seed: 1 });
});

test('data is read from its pieces up to its stated length, and never past their end', () => {
  const pieces = (length) =>
    new Reader(Buffer.concat([encode(length), Buffer.from('ab')]), [Buffer.from('cd'), Buffer.from('ef')]).pieces();
  expect(pieces(6).map(String)).toEqual(['ab', 'cd', 'ef']);
  expect(pieces(3).map(String)).toEqual(['ab', 'c']);
  expect(pieces(0)).toEqual([]);
  expect(() => pieces(7)).toThrow('past the end');
});

test('words from a shell are refused at once, and quoted', () => {
  const splitter = new PacketSplitter(() => {});
  expect(() => splitter.push(Buffer.from('This account is not available.\n'))).toThrow(
    'This account is not available.',
  );
});
