import { execFileSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { appendFileSync, createReadStream, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';

export type WorkFile = { name: string; path: string; size: number; sha256: string };
export type Workload = { folder: string; files: WorkFile[] };

const blockBytes = 16 * 1024 ** 2;

/** Random files that have lain in the folder for two days, as a backlog would. */
export function makeWorkload(folder: string, sizes: number[]): Workload {
  emptyFolder(folder);
  const twoDaysAgo = new Date(Date.now() - 48 * 3_600_000);
  const files = sizes.map((size, index) => {
    const name = `order-${String(index).padStart(6, '0')}.edi`;
    const path = join(folder, name);
    const hash = createHash('sha256');
    for (let written = 0; written < size; written += blockBytes) {
      const block = randomBytes(Math.min(blockBytes, size - written));
      hash.update(block);
      appendFileSync(path, block);
    }
    utimesSync(path, twoDaysAgo, twoDaysAgo);
    return { name, path, size, sha256: hash.digest('hex') };
  });
  return { folder, files };
}

export function emptyFolder(folder: string) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}

/**
 * Gives every run the same start. None pays for writing out what an earlier one left in memory. And each finds memory
 * that was only just freed, since a virtual machine's host takes back what lies unused, and is slow to return it.
 */
export function levelTheField({ folder, files }: Workload) {
  execFileSync('sync');
  const [scratch, block] = [`${folder}.scratch`, Buffer.alloc(blockBytes)];
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  for (let written = 0; written < bytes; written += blockBytes) appendFileSync(scratch, block);
  rmSync(scratch, { force: true });
}

export async function hashOf(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>) {
  const hash = createHash('sha256');
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

export const bodyOf = ({ path, size }: WorkFile) =>
  size > blockBytes ? createReadStream(path, { highWaterMark: 1024 ** 2 }) : readFileSync(path);

/** Throws unless exactly the workload's files arrived, with every byte right. */
export function checkArrivals({ files }: Workload, hashes: Map<string, string>) {
  const wrong = files.find(({ name, sha256 }) => hashes.get(name) !== sha256);
  if (wrong) throw new Error(`${wrong.name} is missing or has other bytes`);
  if (hashes.size !== files.length) throw new Error(`${hashes.size} files arrived in place of ${files.length}`);
}

export async function checkFolder(workload: Workload, folder: string) {
  const hashes = new Map<string, string>();
  for (const name of readdirSync(folder)) hashes.set(name, await hashOf(createReadStream(join(folder, name))));
  checkArrivals(workload, hashes);
}
