import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect } from 'vitest';
import { type Case, deleting, oddNames } from './cases';
import type { Partner } from './enrolment';
import { digests, fetchAll, listAll } from './harness';

const seeds = Array.from({ length: Number(process.env.CONFORMANCE_SEEDS ?? 6) }, (_, n) => n + 1);

/** Each does nothing to a server that cannot misbehave in that way. */
const misbehaviours: Record<string, (partner: Partner) => void> = {
  understates: (partner) => partner.misstateSizes?.((size) => Math.max(0, size - 700)),
  overstates: (partner) => partner.misstateSizes?.((size) => size + 700),
  misdates: (partner) => partner.misstateDates?.(),
  'lists no size': (partner) => partner.omitFacts?.(['size']),
  'lists no facts': (partner) => partner.omitFacts?.(['size', 'date']),
  'is a mailbox': (partner) => partner.removeOnOpen?.(),
  'reads short': (partner) => partner.shortenReads?.(),
  'refuses to look': (partner) => partner.refuse?.(['stat']),
  'refuses to delete': (partner) => partner.refuse?.(['remove']),
  'cuts listings': (partner) => partner.cutListings?.(3),
  'allows little at once': (partner) => partner.allowAtOnce?.(2),
};

const scenario = fc.record({
  afterReceive: fc.constantFrom('delete', 'delete', 'keep'),
  traits: fc.subarray(Object.keys(misbehaviours), { minLength: 1, maxLength: 4 }),
  steps: fc.array(
    fc.record({
      name: fc.constantFrom('a.csv', 'b.csv', 'c.csv', '订单.csv'),
      isRemoval: fc.constantFrom(false, false, false, true),
      size: fc.constantFrom(1000, 40_000, 300_000),
      pauseMs: fc.nat(12),
    }),
    { minLength: 25, maxLength: 40 },
  ),
});

type Step = { name: string; size: number; pauseMs: number; isRemoval?: boolean };

/** Receives again and again while the partner goes through its steps, and checks what became of each version. */
async function expectNothingLost(port, partner, steps: Step[], countsAsReplaced = false): Promise<void> {
  const published = new Map<string, string>();
  const withdrawn = new Set<string>();
  const idOf = (bytes: Buffer): string => digests([{ name: 'id', bytes }]).id;
  // A slow login would otherwise outlast the steps.
  await port.receive();
  let isPublishing = true;
  const receiving = (async () => {
    while (isPublishing) await port.receive();
  })();
  for (const { name, size, pauseMs, isRemoval } of steps) {
    const bytes = randomBytes(size);
    const old = await partner.withdraw(name);
    if (!isRemoval) await partner.offer(name, bytes);
    if (countsAsReplaced && !isRemoval) for (const [id, earlier] of published) if (earlier === name) withdrawn.add(id);
    if (!isRemoval) published.set(idOf(bytes), name);
    if (old) withdrawn.add(idOf(old));
    await setTimeout(pauseMs);
  }
  isPublishing = false;
  await receiving;
  for (const _ of [1, 2, 3]) await port.receive();

  const received = new Map((await port.received()).map(({ name, bytes }) => [idOf(bytes), name]));
  const remaining = new Set([...(await partner.atSource()).values()].map(idOf));
  const failed = new Set((await port.tries({ result: 'failed' })).map(({ fileName }) => fileName));
  const { leftOut } = (await port.status()).receive;
  const isToldOf = (name: string): boolean =>
    failed.has(name) || leftOut.examples.some((entry) => entry.name === name || entry.reason === 'listing-cut');
  const isAccountedFor = ([id, name]): boolean =>
    received.get(id) === name || withdrawn.has(id) || (remaining.has(id) && isToldOf(name));
  expect({
    lost: [...published].filter((version) => !isAccountedFor(version)),
    neverPublished: [...received].filter(([id]) => !published.has(id)),
  }).toEqual({ lost: [], neverPublished: [] });
}

export function changingSource(it: Case): void {
  it('removes no version unread', ['atSource', 'withdraw'], async (harness, partner) => {
    const steps = Array.from({ length: 150 }, (_, n) => ({ name: 'stock.csv', size: 100, pauseMs: n % 5 }));
    await expectNothingLost(await harness.port(deleting.settings), partner, steps);
  });

  it('finds the files of a run that was cut off, under their own names', ['atSource'], async (harness, partner) => {
    const files = oddNames.map((name) => ({ name, bytes: randomBytes(50) }));
    for (const { name, bytes } of files) await partner.offer(name, bytes);
    const session = await harness.connect('receive', deleting);
    for (const file of await listAll(session)) await fetchAll(session, file);
    session.close();
    const port = await harness.port(deleting.settings);
    await port.receive();
    expect(digests(await port.received())).toEqual(digests(files));
    expect(digests(await partner.atSource())).toEqual({});
  });

  for (const seed of seeds) {
    const [{ afterReceive, traits, steps }] = fc.sample(scenario, { seed, numRuns: 1, unbiased: true });
    const title = `loses nothing under ${afterReceive} to a server that ${traits.join(', ')} (seed ${seed})`;
    it(title, ['atSource', 'withdraw'], async (harness, partner) => {
      for (const trait of traits) misbehaviours[trait](partner);
      // Versions of one size and one date can be told apart only by reading the file on every poll.
      const distinct = steps.map((step, index) => ({ ...step, size: step.size + index }));
      // Unless it is claimed, a mailbox's file that is followed at once by another looks as if it had changed.
      const countsAsReplaced = afterReceive === 'keep' && traits.includes('is a mailbox');
      await expectNothingLost(await harness.port({ afterReceive }), partner, distinct, countsAsReplaced);
    });
  }
}
