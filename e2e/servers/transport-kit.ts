import { createHash, randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { ConnectOptions, OutgoingFile, Session, Transport } from '@/lib/transports/transport';

/** Stops a server when the test ends. */
export async function forTest<Server extends { stop(): Promise<void> }>(starting: Promise<Server>): Promise<Server> {
  const server = await starting;
  onTestFinished(() => server.stop());
  return server;
}

/** Drives a transport with settings as a user would give them. Sessions are closed when the test ends. */
export function driverOf<Settings>(transport: Transport<Settings>, schema: { parse(settings: unknown): Settings }) {
  const defaults: ConnectOptions = {
    portId: 'acme',
    direction: 'send',
    timeoutMs: 20_000,
    concurrency: 16,
    forbiddenDirectory: '/nonexistent',
    signal: new AbortController().signal,
  };
  return {
    async connect(settings: object, options: Partial<ConnectOptions> = {}): Promise<Session> {
      const session = await transport[options.direction === 'receive' ? 'openSource' : 'openSender'](
        schema.parse(settings),
        { ...defaults, ...options },
      );
      onTestFinished(() => session.close());
      return session;
    },
    probe: (settings: object) => transport.probe(schema.parse(settings), defaults),
    check: (settings: object) => transport.checkSettings(schema.parse(settings)),
    async test(settings: object) {
      const stages: string[] = [];
      const testing = transport.test(schema.parse(settings), { ...defaults, onStage: (stage) => stages.push(stage) });
      const error = await testing.catch((thrown) => thrown);
      return { stages, cause: error && (error.cause ?? error) };
    },
  };
}

export function smallFile(name: string, content: string | Buffer = name): OutgoingFile {
  const bytes = Buffer.from(content);
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  return { id: randomUUID(), name, size: bytes.length, sha256, content: { bytes }, mayHaveLanded: false };
}

export function fileOnDisk(name: string, bytes: Buffer): OutgoingFile & { content: { path: string } } {
  const folder = mkdtempSync(join(tmpdir(), 'breakwater-payload-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'payload');
  writeFileSync(path, bytes);
  return { ...smallFile(name, bytes), content: { path } };
}

/** The error that the work fails with. */
export function failureOf(work: Promise<unknown>): Promise<Error> {
  return work.then(
    () => Promise.reject(new Error('It was expected to fail')),
    (error) => error,
  );
}
