import { describe, expect, onTestFinished, test } from 'vitest';
import { digests, faultOf } from '@/e2e/conformance/harness';
import { hasOpenSsh, startOpenSsh } from '@/e2e/servers/openssh';
import { sftpHarness } from '@/e2e/servers/sftp-harness';
import { startTcpProxy } from '@/e2e/servers/tcp-proxy';
import { scratchDir } from '@/e2e/support/test-store';

/** Sends 30 MB in files of many sizes to a server that is 20 ms away. */
async function sendBacklog(config = [], timeoutMs = 20_000) {
  const { server, harness } = await sftpHarness(startOpenSsh({ config }));
  const proxy = await startTcpProxy(server.tcpPort, { delayMs: 10 });
  onTestFinished(() => proxy.stop());
  const session = await harness.connect('send', { settings: { tcpPort: proxy.tcpPort }, timeoutMs });
  const files = await Promise.all(Array.from({ length: 60 }, (_, index) => harness.file(`${index}`, index * 17_000)));
  await Promise.all(files.map((file) => session.send(file)));
  expect(digests(await server.delivered())).toEqual(digests(files));
  expect(server.logins()).toBe(1);
  return { server, harness, session };
}

async function oneAtATime(refusal) {
  const lock = `${await scratchDir()}/lock`;
  return `ForceCommand if mkdir ${lock}; then exec /usr/lib/openssh/sftp-server; else ${refusal}; fi`;
}

describe.skipIf(!hasOpenSsh)('a backlog for a far server', () => {
  test('goes over four channels, and the spare ones close without ending the session', async () => {
    const { server, harness, session } = await sendBacklog();
    expect(server.channels().started).toBeGreaterThanOrEqual(4);
    await expect.poll(() => server.channels().started - server.channels().ended, { timeout: 10_000 }).toBe(1);
    await session.send(await harness.file('later'));
  });

  test.each([1, 2])('makes do with the %i that the server allows', async (allowed) => {
    const { session } = await sendBacklog([`MaxSessions ${allowed}`]);
    expect(session.isOpen).toBe(true);
  });

  test.each([
    ['ends', 'exit 1'],
    ['prints words', 'echo One session at a time'],
    ['prints words behind its version', String.raw`head -c 9 >/dev/null; printf '\0\0\0\5\2\0\0\0\3Goodbye'`],
  ])('goes on when a second channel %s', async (_, refusal) => {
    const { server, session } = await sendBacklog([await oneAtATime(refusal)]);
    expect(server.channels().started).toBe(4);
    expect(session.isOpen).toBe(true);
  });

  test('gives up a second channel that never answers, and keeps the session', async () => {
    const { server, session } = await sendBacklog([await oneAtATime('cat >/dev/null')], 4000);
    await expect.poll(server.channels, { timeout: 10_000 }).toEqual({ started: 4, ended: 3 });
    expect(session.isOpen).toBe(true);
  });
});

test.skipIf(!hasOpenSsh)('one large file for a far server shares the channels, and goes on after a break', async () => {
  const { server, harness } = await sftpHarness(startOpenSsh());
  const proxy = await startTcpProxy(server.tcpPort, { delayMs: 10 });
  onTestFinished(() => proxy.stop());
  const overrides = { settings: { tcpPort: proxy.tcpPort } };
  const file = await harness.file('large', 70_000_001);
  proxy.failAfter('reset', 'up', 50_000_000);
  expect(await faultOf(harness.send(file, overrides))).toMatchObject({ code: 'connection-lost' });
  expect(server.channels().started).toBe(4);
  proxy.heal();
  await harness.send(file, overrides);
  expect(digests(await server.delivered())).toEqual(digests([file]));
  expect(proxy.bytes.up).toBeLessThan(100_000_000);
});
