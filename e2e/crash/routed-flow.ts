import assert from 'node:assert/strict';
import { mkdir, readdir, readFile, stat, watch } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { diskPartner } from '../conformance/disk-partner';
import { startOpenSsh } from '../servers/openssh';
import { startTcpProxy } from '../servers/tcp-proxy';
import type { RestClient } from '../support/rest-client';
import { chanceFor } from './chance';
import { onDisk } from './places';
import { sha256Of } from './test-files';

const routedPortIds = ['erp-orders', 'erp-archive'];

const isTrigger = (name: string): boolean => name.endsWith('.done');
const finalNames = async (directory: string) => (await readdir(directory)).filter((name) => !name.startsWith('.'));

/**
 * An ERP writes files and their triggers into subfolders. Orders, told by their contents, go over SFTP in strict order,
 * numbered and each with a trigger. Everything also goes to an archive.
 */
export async function startRoutedFlow(seed: number) {
  const [erp, archive, sftp] = await Promise.all([diskPartner(), diskPartner(), startOpenSsh()]);
  const link = await startTcpProxy(sftp.tcpPort, { delayMs: 5 });
  /** The SHA-256 of each file, by its name. */
  const published = new Map<string, string>();
  const orders = () => [...published.keys()].filter((name) => name.startsWith('order'));
  const folderOf = (life: number): string => join(erp.receiveDirectory, `day-${life % 3}`);
  const seenWithoutTrigger = new Set<string>();

  async function assertWhole(path: string, name: string): Promise<void> {
    assert.equal(sha256Of(await readFile(path)), published.get(name), `${path} is a stray, or is not whole`);
  }

  /** Answers with the names at the partner and in the archive. */
  async function checkArrivals(): Promise<{ numbered: string[]; untriggered: string[]; archived: string[] }> {
    // Triggers are listed first, since the server may be running.
    const triggers = (await finalNames(sftp.sendDirectory)).filter(isTrigger);
    const numbered = (await finalNames(sftp.sendDirectory)).filter((name) => !isTrigger(name)).sort();
    for (const trigger of triggers) assert(numbered.includes(basename(trigger, '.done')), `${trigger} has no file`);
    for (const name of numbered) await assertWhole(join(sftp.sendDirectory, name), name.slice(6));
    const archived = await finalNames(archive.sendDirectory);
    for (const name of archived) await assertWhole(join(archive.sendDirectory, name), name);
    return { numbered, untriggered: numbered.filter((name) => !triggers.includes(`${name}.done`)), archived };
  }

  async function assertInOrder(numbered: string[]): Promise<void> {
    const numbers = numbered.map((name) => Number.parseInt(name, 10) - 1);
    assert.deepEqual(numbers, [...numbered.keys()], 'A number is missing, or was given twice');
    const times = await Promise.all(numbered.map(async (name) => (await stat(join(sftp.sendDirectory, name))).mtimeMs));
    assert.deepEqual(
      times,
      times.toSorted((a, b) => a - b),
      'A file passed an earlier one',
    );
  }

  return {
    seenWithoutTrigger,

    /** Resolves when an order next gets its name at the partner, or a file is next claimed at the source. */
    async nextMove(side: 'partner' | 'source', life: number): Promise<void> {
      const directory = side === 'partner' ? sftp.sendDirectory : folderOf(life);
      const awaited = side === 'partner' ? /^\d.*\.edi$/ : /\.part$/;
      try {
        for await (const { filename } of watch(directory, { signal: AbortSignal.timeout(20_000) }))
          if (awaited.test(filename ?? '')) return;
      } catch (error) {
        if ((error as Error).name !== 'AbortError') throw error;
      }
    },

    ports: [
      {
        id: 'erp-orders',
        type: 'sftp',
        settings: { ...sftp.settings, tcpPort: link.tcpPort, receivePath: '', sendTrigger: '{name}.done' },
        automation: { nameTemplate: '{seq:5}_{name}', order: 'strict' },
      },
      { id: 'erp-archive', type: 'folder', settings: { sendPath: archive.sendDirectory, ifExists: 'rename' } },
      {
        id: 'erp',
        type: 'folder',
        settings: {
          receivePath: erp.receiveDirectory,
          ...{ subfolders: true, receiveTrigger: '{name}.done', afterReceive: 'delete', settleSeconds: 0 },
        },
        automation: {
          receiveSchedule: { everySeconds: 1 },
          routes: [{ contains: 'ST*850', to: routedPortIds }, { to: ['erp-archive'] }],
        },
      },
    ],

    /** Call it while Breakwater is down. */
    async restock(life: number): Promise<void> {
      const directory = folderOf(life);
      await mkdir(directory, { recursive: true });
      for (const [kind, header] of [
        ['order', 'ST*850'],
        ['order', 'ST*850'],
        ['invoice', 'ST*810'],
      ] as const) {
        const name = `${kind}-${published.size}.edi`;
        const chance = chanceFor(seed, name);
        const bytes = Buffer.concat([Buffer.from(header), chance.bytes(chance.between(16, 100_000))]);
        published.set(name, sha256Of(bytes));
        await onDisk(directory).publish(name, bytes);
        await onDisk(directory).publish(`${name}.done`, Buffer.alloc(0));
      }
    },

    async afterKill(): Promise<void> {
      const { numbered, untriggered } = await checkArrivals();
      await assertInOrder(numbered);
      for (const name of untriggered) seenWithoutTrigger.add(name);
    },

    async stillToDo(): Promise<string[]> {
      const { numbered, untriggered, archived } = await checkArrivals();
      const atSource = await readdir(erp.receiveDirectory, { recursive: true });
      return [
        ...atSource.filter((path) => !/^day-\d$/.test(path)),
        ...untriggered.map((name) => `${name}.done`),
        ...orders().filter((name) => !numbered.some((sent) => sent.endsWith(`_${name}`))),
        ...[...published.keys()].filter((name) => !archived.includes(name)),
      ];
    },

    /** Once all is delivered. Answers with how many files were routed. */
    async checkRecords(api: RestClient): Promise<number> {
      await assertInOrder((await checkArrivals()).numbered);
      const [source, partner, archived] = await Promise.all(
        ['erp', ...routedPortIds].map((id) => api.get(`/ports/${id}`)),
      );
      assert.deepEqual(
        [source.status.files.received, partner.status.files.success, archived.status.files.success],
        [published.size, orders().length, published.size],
        'A file was received or routed twice',
      );
      return published.size;
    },

    async dispose(): Promise<void> {
      await Promise.all([sftp.dispose(), link.stop(), erp.stop(), archive.stop()]);
    },
  };
}
