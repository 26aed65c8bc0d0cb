import { expect, test } from 'vitest';
import { parseFacts, parseListLine } from './entries';

test.each([
  ['-rw-r--r--    1 1000     1000           12 Mar 03 10:15 my orders.csv', 'file', 'my orders.csv', 12],
  ['-rw-r--r--    1 1000     1000           12 Mar 03 10:15 a\nb', 'file', 'a\nb', 12],
  ['lrwxrwxrwx    1 1000     1000           12 Mar 03 10:15 link -> a', 'other', 'link', 12],
  ['03-03-26  10:15AM                   12 my orders.csv', 'file', 'my orders.csv', 12],
  ['ACME             12 03/03/26 10:15:00 *STMF      my orders.csv', 'file', 'my orders.csv', 12],
  ['ACME             12 03.03.26 10.15.00 *DOC       ORDERS', 'file', 'ORDERS', 12],
  ['QSYS          77824 02/23/00 15:09:55 *DIR       archive/', 'folder', 'archive', null],
  ['ACME          36864 03/03/26 10:15:00 *FILE      ORDERS.FILE', 'folder', 'ORDERS.FILE', null],
  ['ACME          36864 03/03/26 10:15:00 *FILE      BACKUP.SAVF', 'file', 'BACKUP.SAVF', null],
  ['ACME                                  *MEM       ORDERS.MARCH', 'file', 'ORDERS.MARCH', null],
  ['                                      *MEM       ORDERS.FILE/MARCH.MBR', 'other', 'ORDERS.FILE/MARCH.MBR', null],
  ['ACME          36864 03/03/26 10:15:00 *PGM       REPORT.PGM', 'other', 'REPORT.PGM', null],
])('LIST line %j is a %s', (line, kind, name, size) => {
  expect(parseListLine(line)).toMatchObject({ kind, name, size });
});

test.each([
  ['Type=FILE;Size=12;Modify=20260303101500.250; a;type=b.csv', 'file', 12, Date.parse('2026-03-03T10:15:00.250Z')],
  ['type=file;modify=20260303101500; a;type=b.csv', 'file', null, Date.parse('2026-03-03T10:15:00Z')],
  ['size=12 a;type=b.csv', null, 12, null],
  ['type=file;size=-1;modify=00000000000000; a;type=b.csv', 'file', null, null],
  ['type=OS.unix=slink:x;unix.size=3; a;type=b.csv', 'other', null, null],
  [' a;type=b.csv', null, null, null],
])('MLSD line %j gives the facts that it has', (line, kind, size, modifiedAt) => {
  expect(parseFacts(line)).toEqual({ name: 'a;type=b.csv', kind, size, modifiedAt });
});

test.each([
  ['total 12', null],
  ['type=cdir; /out', null],
  ['drwxr-xr-x    2 1000     1000         4096 Mar 03 10:15 ..', null],
  ['totals.csv', 'unreadable'],
  ['ORDERS.EDI;1  2/3  3-MAR-2026 10:15 [ACME] (RWED,RWED,,)', 'unreadable'],
])('%j names no file', (line, outcome) => {
  expect(parseFacts(line)).toBe(outcome);
});
