import type { Command } from 'commander';
import { nonEmpty, type StoreFlags, withStoreFlags } from './options';

export function addBackupCommand(program: Command): void {
  const command = program
    .command('backup')
    .description('write a copy that --data-dir can serve, while the server runs')
    .argument('<dir>', 'a new or empty folder', nonEmpty);
  withStoreFlags(command).action(async (dir: string, flags: StoreFlags) =>
    (await import('./backup')).backup(dir, flags),
  );
}
