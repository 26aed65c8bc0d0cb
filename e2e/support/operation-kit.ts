import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { fakeClock } from './fake-clock';
import { testApp } from './test-app';
import { scratchDir } from './test-store';

export const bodyOf = (content) => Readable.from([Buffer.from(content)]);

/** A test app on a fake clock, with the steps that tests of ports, files and logs share. */
export async function operationKit(options = {}) {
  const clock = fakeClock();
  const app = await testApp({ clock, ...options });
  const { call, engine, store } = app;
  const root = await scratchDir();
  const idle = async () => engine?.idle();

  const queue = (portId, name, content = name, more = {}) =>
    call('queueFile', { portId, name, body: bodyOf(content), ...more });

  /** A Folder port. Without `isUp` its folders are missing. */
  async function folderPort(id, { isUp = true, settings = {}, ...more } = {}) {
    const paths = { sendPath: join(root, id, 'out'), receivePath: join(root, id, 'in') };
    const mount = () => Promise.all(Object.values(paths).map((path) => mkdir(path, { recursive: true })));
    if (isUp) await mount();
    await call('createPort', { id, type: 'folder', settings: { ...paths, settleSeconds: 0, ...settings }, ...more });
    return { ...paths, mount };
  }

  const advance = (seconds) => clock.advance(seconds * 1000, idle);

  return {
    ...app,
    clock,
    root,
    idle,
    advance,
    queue,
    folderPort,
    /** The Failure that the call ends in. */
    refusal: (...request) =>
      call(...request).then(
        (value) => Promise.reject(new Error(`Not refused: ${JSON.stringify(value)}`)),
        (failure) => failure,
      ),
    /** Needs the engine. Each port gets one file, and fails its way into backoff. */
    async pausedPorts(...ids) {
      const folders = [];
      for (const id of ids) {
        folders.push(await folderPort(id, { isUp: false }));
        await queue(id, 'a.txt');
      }
      await advance(600);
      return folders;
    },
    /** The items of every page. */
    async everyItem(name, input = {}, reader = {}) {
      const items = [];
      let cursor: string | undefined;
      do {
        const page = await call(name, { ...input, cursor }, 'viewer', reader);
        items.push(...page.items);
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
      return items;
    },
    rowsOf: (tableName) => store.read.q.select().from(store.read.t[tableName]),
    /** Large contents in the data directory, whole or not. */
    async filesOnDisk() {
      const entries = await readdir(store.dataDir, { recursive: true });
      return entries.filter((entry) => /^(payloads|incoming)[/\\].+[/\\]/.test(entry));
    },
  };
}
