import { expect, onTestFinished, test } from 'vitest';
import type { Enrolment, Partner } from './enrolment';
import { Harness } from './harness';
import { lackedBy } from './skipped';

export type Optional = { [Key in keyof Partner]-?: undefined extends Partner[Key] ? Key : never }[keyof Partner];
type Body<Needs extends Optional> = (
  harness: Harness,
  partner: Partner & Required<Pick<Partner, Needs>>,
) => Promise<void>;

/** Declares a test with a fresh partner. It is skipped for a partner that lacks what it needs. */
export type Case = <const Needs extends Optional = never>(title: string, needs: Needs[], body: Body<Needs>) => void;

export function caseFor(enrolment: Enrolment<unknown>): Case {
  return (title, needs, body) => {
    test(title, async ({ skip }) => {
      const partner = await enrolment.start();
      onTestFinished(() => partner.stop());
      const lacking = needs.filter((need) => !partner[need]);
      expect(lackedBy(enrolment.name), 'A skipped case must be named in skipped.ts').toEqual(
        expect.arrayContaining(lacking),
      );
      if (lacking.length > 0) skip(`needs ${lacking.join(' and ')}`);
      await body(await Harness.create(enrolment, partner.settings), partner as Parameters<typeof body>[1]);
    });
  };
}

export const mib = 1024 ** 2;
/** For tests that wait for a time-out. Long enough that a busy machine does not reach it by accident. */
export const shortTimeout = { timeoutMs: 1000 };
export const deleting = { settings: { afterReceive: 'delete' } };

export const oddNames = [
  '订单 01.csv',
  'Müller.csv',
  'a#b%20c+d.txt',
  '-x',
  "it's [1] (a&b)?.txt",
  `${'长'.repeat(78)}ab.csv`,
];
