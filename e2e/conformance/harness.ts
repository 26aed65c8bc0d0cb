import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { systemClock } from '@/lib/model/clock';
import type { Direction } from '@/lib/model/port';
import { portTypes } from '@/lib/model/port-types';
import { TransportError } from '@/lib/model/transport-error';
import type { ConnectOptions, OutgoingFile, Session, SourceFile, Transport } from '@/lib/transports/transport';
import { portRig } from '../support/engine-rig';

export type Overrides = { settings?: Record<string, unknown> } & Partial<ConnectOptions>;
type Subject<Settings> = { transport: Transport<Settings>; schema: { parse(settings: unknown): Settings } };

/** As in the store, contents above this size are a file. */
const inlineBytes = 32 * 1024;

/** Drives one transport as the engine does. Whatever it opens is closed when the test ends. */
export class Harness<Settings = unknown> {
  private constructor(
    private readonly subject: Subject<Settings>,
    private readonly baseSettings: object,
    readonly dataDirectory: string,
  ) {}

  static async create<Settings>(subject: Subject<Settings>, settings: object): Promise<Harness<Settings>> {
    const dataDirectory = await mkdtemp(join(tmpdir(), 'breakwater-data-'));
    onTestFinished(() => rm(dataDirectory, { recursive: true, force: true }));
    return new Harness(subject, settings, dataDirectory);
  }

  settings(overrides: Overrides = {}): Settings {
    return this.subject.schema.parse({ ...this.baseSettings, ...overrides.settings });
  }

  options(direction: Direction, { settings: _, ...overrides }: Overrides = {}): ConnectOptions {
    const { signal } = new AbortController();
    return {
      portId: 'acme',
      direction,
      timeoutMs: 30_000,
      concurrency: 16,
      forbiddenDirectory: this.dataDirectory,
      signal,
      ...overrides,
    };
  }

  async connect(direction: Direction, overrides?: Overrides): Promise<Session> {
    const session = await this.subject.transport[direction === 'send' ? 'openSender' : 'openSource'](
      this.settings(overrides),
      this.options(direction, overrides),
    );
    onTestFinished(() => session.close());
    return session;
  }

  /** A port with these settings in a running engine, for what only the two together can get right. */
  async port(settings: object, automation: object = {}) {
    const type = Object.keys(portTypes).find((name) => portTypes[name].schema === this.subject.schema);
    const settling = type === 'http' ? {} : { settleSeconds: 0 };
    const port = { type, settings: { ...this.baseSettings, ...settling, ...settings }, automation };
    const rig = await portRig(port, { clock: systemClock });
    const contentOf = async ({ id }) => buffer((await rig.call('downloadFile', { id })).body);
    const received = async () =>
      Promise.all(
        (await rig.files({ status: 'received' })).map(async (file) => ({
          name: file.name,
          bytes: await contentOf(file),
        })),
      );
    return { ...rig, received };
  }

  /** A file to send: these bytes, or this many random ones. */
  async file(name: string, contents: Buffer | string | number = 100): Promise<OutgoingFile & { bytes: Buffer }> {
    const bytes = typeof contents === 'number' ? randomBytes(contents) : Buffer.from(contents);
    const id = randomUUID();
    const path = join(this.dataDirectory, id);
    if (bytes.length > inlineBytes) await writeFile(path, bytes);
    const content = bytes.length > inlineBytes ? { path } : { bytes };
    return { id, name, size: bytes.length, sha256: sha256(bytes), content, mayHaveLanded: false, bytes };
  }

  /** Sends one file in a session of its own. */
  async send(file: OutgoingFile, overrides?: Overrides): ReturnType<Session['send']> {
    const session = await this.connect('send', overrides);
    return session.send(file).finally(() => session.close());
  }

  /** Lists and fetches everything in a session of its own. */
  async receive(overrides?: Overrides): Promise<Map<string, Buffer>> {
    const session = await this.connect('receive', overrides);
    const fetch = async (file: SourceFile): Promise<[string, Buffer]> => [file.name, await fetchAll(session, file)];
    try {
      return new Map(await Promise.all((await listAll(session)).map(fetch)));
    } finally {
      session.close();
    }
  }
}

export async function listAll(session: Session, onLeftOut = (_entry) => {}): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  for await (const batch of session.list(onLeftOut)) files.push(...batch);
  return files;
}

export async function listOnly(session: Session): Promise<SourceFile> {
  const files = await listAll(session);
  expect(files).toHaveLength(1);
  return files[0] as SourceFile;
}

export async function fetchAll(session: Session, file: SourceFile): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of session.fetch(file)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** The `TransportError` that the work must end with, flattened for `toMatchObject`. */
export async function faultOf(
  work: Promise<unknown>,
): Promise<TransportError['cause'] & { isConnectionFault: boolean; mayHaveLanded: boolean }> {
  const error = await work.then(
    () => new Error('It succeeded, and should have failed'),
    (thrown) => thrown,
  );
  if (!(error instanceof TransportError)) throw error;
  return { ...error.cause, isConnectionFault: error.isConnectionFault, mayHaveLanded: error.mayHaveLanded };
}

/** Names with the hashes of their bytes, which compare quickly and print briefly. */
export function digests(files: Map<string, Buffer> | { name: string; bytes: Buffer }[]): Record<string, string> {
  const pairs = Array.isArray(files) ? files.map(({ name, bytes }) => [name, bytes] as const) : [...files];
  return Object.fromEntries(pairs.map(([name, bytes]) => [name, sha256(bytes)]));
}

function sha256(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex');
}
