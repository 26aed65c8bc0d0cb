import { describe } from 'vitest';
import { brokenLinks } from './broken-links';
import { caseFor } from './cases';
import { changingSource } from './changing-source';
import { connecting } from './connecting';
import { conventions } from './conventions';
import { distrust } from './distrust';
import type { Enrolment } from './enrolment';
import { naming } from './naming';
import { receiving, receivingFromFolders } from './receiving';
import { sending } from './sending';

export { diskPartner } from './disk-partner';
export type { Enrolment } from './enrolment';

/** What every port type must do. */
export function describeConformance<Settings>(enrolment: Enrolment<Settings>): void {
  const it = caseFor(enrolment);
  const { name, transport, hasFolders = true, hasSource = true } = enrolment;
  describe(name, () => {
    describe('connecting', () => connecting(it, transport, hasFolders));
    describe('sending', () => sending(it));
    if (hasFolders) describe('naming', () => naming(it));
    describe.runIf(hasSource)('receiving', () => {
      receiving(it);
      if (hasFolders) receivingFromFolders(it);
    });
    if (hasFolders) describe('with a server that lies or limits', () => distrust(it));
    if (hasFolders) describe('with a partner that changes its files', () => changingSource(it));
    if (hasFolders) describe('by a partner’s conventions', () => conventions(it));
    describe('on a bad link', () => brokenLinks(it, hasFolders));
  });
}
