import { open } from 'node:fs/promises';
import { despiteShortage } from './despite-shortage';

/** Makes a new name in the directory survive a power cut. Windows has no such call, and needs none. */
export async function syncDirectory(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const directory = await despiteShortage(() => open(path, 'r'));
  await directory.sync().finally(() => directory.close());
}
