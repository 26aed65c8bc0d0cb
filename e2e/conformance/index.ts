import { describe } from 'vitest';
import { brokenLinks } from './broken-links';
import { caseFor } from './cases';
import { connecting } from './connecting';
import type { Enrolment } from './enrolment';
import { naming } from './naming';
import { receiving, receivingFromFolders } from './receiving';
import { sending } from './sending';

export { diskPartner } from './disk-partner';
export type { Enrolment } from './enrolment';

/** What every port type must do. */
export function describeConformance<Settings>(enrolment: Enrolment<Settings>): void {
  const it = caseFor(enrolment);
  const { name, transport, hasFolders = true } = enrolment;
  describe(name, () => {
    describe('connecting', () => connecting(it, transport, hasFolders));
    describe('sending', () => sending(it));
    if (hasFolders) describe('naming', () => naming(it));
    describe('receiving', () => {
      receiving(it);
      if (hasFolders) receivingFromFolders(it);
    });
    describe('on a bad link', () => brokenLinks(it, hasFolders));
  });
}
