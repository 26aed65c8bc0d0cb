import { describe, expect, onTestFinished, test } from 'vitest';
import { digests } from '@/e2e/conformance/harness';
import { hasOpenSsh, startOpenSsh } from '@/e2e/servers/openssh';
import { sftpHarness } from '@/e2e/servers/sftp-harness';
import { startTcpProxy } from '@/e2e/servers/tcp-proxy';
import { scratchDir } from '@/e2e/support/test-store';

/** Sends 30 MB in files of many sizes to a server that is 20 ms away. */
async function sendBacklog(config = []) {
  const { server, harness } = await sftpHarness(startOpenSsh({ config }));
  const proxy = await startTcpProxy(server.tcpPort, { delayMs: 10 });
  onTestFinished(() => proxy.stop());
  const session = await harness.connect('send', { settings: { tcpPort: proxy.tcpPort } });
  const files = await Promise.all(Array.from({ length: 60 }, (_, index) => harness.file(`${index}`, index * 17_000)));
  await Promise.all(files.map((file) => session.send(file)));
  expect(digests(await server.delivered())).toEqual(digests(files));
  expect(server.logins()).toBe(1);
  return { server, harness, session };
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

  test.each(['exit 1', 'echo One session at a time'])('goes on when a second channel meets "%s"', async (refusal) => {
    const command = `if mkdir ${await scratchDir()}/lock; then exec /usr/lib/openssh/sftp-server; else ${refusal}; fi`;
    const { server, session } = await sendBacklog([`ForceCommand ${command}`]);
    expect(server.channels().started).toBe(4);
    expect(session.isOpen).toBe(true);
  });
});
