import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileNameSchema } from '@/lib/model/file-name';
import { candidateNames, temporaryName } from './names';
import { Selection } from './selection';

const id = '0190a2b4-0000-7000-8000-000000000000';

test('a free name keeps the extension, and the last one has the id', () => {
  const names = [...candidateNames({ id, name: 'a.b.csv' }, 'rename')];
  expect([names[0], names[1], names.at(-1)]).toEqual(['a.b.csv', 'a.b (1).csv', `a.b (${id}).csv`]);
  expect([...candidateNames({ id, name: 'a.csv' }, 'fail')]).toEqual(['a.csv']);
});

test('every free name is a valid name', () => {
  const names = fc.string({ unit: fc.constantFrom('a', '.', 'ü', '订', '😀'), minLength: 80, maxLength: 120 });
  const isValid = (name) => fileNameSchema.safeParse(name).success;
  const property = fc.property(names.filter(isValid), (name) =>
    [...candidateNames({ id, name }, 'rename')].every(isValid),
  );
  fc.assert(property, { seed: 1 });
});

test.each([
  ['*', 'README', true],
  ['*.*', 'a.edi', true],
  ['*.edi; *.xml,', 'A.XML', true],
  ['*.edi，*.xml', '订单.xml', true],
  ['*.{edi,xml}', 'a.xml', true],
  ['PO_????.csv', 'po_0001.csv', true],
  ['a (1)+*.csv', 'a (1)+b.csv', true],
  ['!*.csv', 'a.txt', false],
  ['*.edi', 'a.edi.bak', false],
  [',', 'a.edi', false],
  ['*', '.a.edi.Xy12Ab', false],
  ['.*', '.hidden', true],
  ['.*', temporaryName(id), false],
  ['*', '../a.edi', false],
  ['**', 'in/a.edi', false],
  ['.*', '..', false],
])('the mask %s on %s gives %s', (mask, name, isWanted) => {
  expect(new Selection({ fileMask: mask }, '000').roleOf({ name, kind: 'file' }, name) === 'file').toBe(isWanted);
});
