import { expect } from 'vitest';
import type { Stage } from '@/lib/model/cause';
import type { Transport } from '@/lib/transports/transport';
import { type Case, shortTimeout } from './cases';
import { digests, faultOf, type Harness, type Overrides } from './harness';

export function connecting(it: Case, transport: Transport<unknown>, hasFolders: boolean): void {
  const testConnection = (harness: Harness, stages: Stage[], overrides?: Overrides): Promise<void> =>
    transport.test(harness.settings(overrides), { ...harness.options('send'), onStage: (stage) => stages.push(stage) });
  const probe = (harness: Harness): Promise<void> => transport.probe(harness.settings(), harness.options('send'));

  it('tests and probes a good partner, and moves no file', [], async (harness, partner) => {
    await partner.offer?.('a.edi', Buffer.from('order'));
    const loginsBefore = partner.logins?.();
    await probe(harness);
    expect(partner.logins?.()).toBe(loginsBefore);
    const stages: Stage[] = [];
    await testConnection(harness, stages);
    expect(stages).not.toEqual([]);
    expect(await transport.checkSettings(harness.settings(), harness.options('send'))).toEqual({});
    expect(digests(await partner.delivered())).toEqual({});
    if (partner.offer) expect((await harness.receive()).size).toBe(1);
  });

  it('reports a refused connection as a connection fault', ['link'], async (harness, { link, offer }) => {
    await link.stop();
    const refused = { code: 'connection-refused', isConnectionFault: true, mayHaveLanded: false };
    expect(await faultOf(harness.send(await harness.file('a.edi')))).toMatchObject(refused);
    if (offer) expect(await faultOf(harness.receive())).toMatchObject(refused);
    expect(await faultOf(probe(harness))).toMatchObject(refused);
    const stages: Stage[] = [];
    expect(await faultOf(testConnection(harness, stages))).toMatchObject(refused);
    expect(stages.at(-1)).toBe('connect');
  });

  it('reports a refused login after one try, without the secret', ['wrongLogin'], async (harness, partner) => {
    const overrides = { settings: partner.wrongLogin };
    const faults = [await faultOf(harness.send(await harness.file('a.edi'), overrides))];
    if (partner.offer) faults.push(await faultOf(harness.receive(overrides)));
    expect(faults).toMatchObject(
      Array(faults.length).fill({ code: 'login', isConnectionFault: true, mayHaveLanded: false }),
    );
    if (partner.logins) await expect.poll(partner.logins).toBe(faults.length);
    for (const secret of secretsIn(partner.wrongLogin)) expect(JSON.stringify(faults)).not.toContain(secret);
  });

  for (const [fault, code] of [
    ['silent', 'timeout'],
    ['reset', 'connection-lost'],
  ] as const) {
    it(`fails when the link is ${fault} from the start`, ['link'], async (harness, partner) => {
      partner.link.fail(fault);
      const file = await harness.file('a.edi');
      const faults = await Promise.all([
        faultOf(harness.send(file, shortTimeout)),
        partner.offer && faultOf(harness.receive(shortTimeout)),
      ]);
      expect(faults).toMatchObject([{ code }, partner.offer && { code, isConnectionFault: true }]);
      // With no folder to check first, the file is offered as soon as there is a connection.
      if (hasFolders) expect(faults[0].isConnectionFault).toBe(true);
    });
  }

  it('gives up connecting when told to', ['link'], async (harness, { link }) => {
    link.fail('silent');
    const opening = harness.connect('send', { signal: AbortSignal.timeout(50), timeoutMs: 600_000 });
    // A protocol without connections has nothing to wait for.
    const outcome = await opening.then(
      (session) => session.isOpen,
      (error) => error instanceof Error,
    );
    expect(outcome).toBe(true);
  });
}

function secretsIn(settings: object): string[] {
  return Object.entries(settings).flatMap(([key, value]) => {
    if (typeof value === 'object') return secretsIn(value ?? {});
    return /password|secret|token$|privateKey/i.test(key) && value ? [value] : [];
  });
}
