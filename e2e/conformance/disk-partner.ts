import { chmodSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Partner } from './enrolment';

export type DiskPartner = Required<
  Pick<
    Partner,
    | 'delivered'
    | 'atSource'
    | 'emptyTarget'
    | 'withdraw'
    | 'offer'
    | 'occupy'
    | 'receiveDirectory'
    | 'removeFolders'
    | 'stop'
  >
> & { root: string; sendDirectory: string };

/** The part of a partner that keeps its files on this machine: `in` (sent to) and `out` (received from) under a new root. */
export async function diskPartner(parent = tmpdir()): Promise<DiskPartner> {
  const root = await mkdtemp(join(parent, 'breakwater-partner-'));
  const sendDirectory = join(root, 'in');
  const receiveDirectory = join(root, 'out');
  await Promise.all([mkdir(sendDirectory), mkdir(receiveDirectory)]);
  return {
    root,
    sendDirectory,
    receiveDirectory,
    delivered: () => filesIn(sendDirectory),
    atSource: () => filesIn(receiveDirectory),
    async offer(name, bytes) {
      // The account of a real server must be able to remove what is in a subfolder.
      for (let folder = dirname(name); folder !== '.'; folder = dirname(folder)) {
        mkdirSync(join(receiveDirectory, folder), { recursive: true });
        chmodSync(join(receiveDirectory, folder), 0o777);
      }
      writeFileSync(join(root, 'offered'), bytes);
      renameSync(join(root, 'offered'), join(receiveDirectory, name));
    },
    async withdraw(name) {
      try {
        renameSync(join(receiveDirectory, name), join(root, 'withdrawn'));
        return readFileSync(join(root, 'withdrawn'));
      } catch {
        return null;
      }
    },
    occupy: (name, bytes) => writeFile(join(sendDirectory, name), bytes),
    async emptyTarget() {
      for (const name of await readdir(sendDirectory)) await rm(join(sendDirectory, name), { recursive: true });
    },
    async removeFolders() {
      await Promise.all([sendDirectory, receiveDirectory].map((folder) => rm(folder, { recursive: true })));
    },
    stop: () => rm(root, { recursive: true, force: true }),
  };
}

async function filesIn(directory: string): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  for (const name of await readdir(directory, { recursive: true })) {
    // A temporary file may go between the listing and the read.
    const bytes = await readFile(join(directory, name)).catch(() => null);
    if (bytes) files.set(name, bytes);
  }
  return files;
}
