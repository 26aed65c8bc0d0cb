import { readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { S3Store } from '../servers/s3-store';

/** A partner's folder or prefix, as the partner sees it. */
export type Place = {
  names(): Promise<string[]>;
  read(name: string): Promise<Buffer>;
  /** The file appears whole. */
  publish(name: string, bytes: Buffer): Promise<void>;
};

export function onDisk(directory: string): Place {
  return {
    names: () => readdir(directory),
    read: (name) => readFile(join(directory, name)),
    async publish(name, bytes) {
      const path = join(directory, name);
      await writeFile(`${path}.tmp`, bytes);
      await rename(`${path}.tmp`, path);
    },
  };
}

export function inStore(store: S3Store, prefix: string): Place {
  return {
    names: async () =>
      [...store.objects.keys()].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)),
    read: async (name) => store.objects.get(prefix + name)?.bytes ?? Buffer.alloc(0),
    publish: async (name, bytes) => void store.put(prefix + name, bytes),
  };
}
