import type { Command } from 'commander';
import { nonEmpty, type StoreFlags, withStoreFlags } from './options';

export function addBackupCommands(program: Command): void {
  const command = program
    .command('backup')
    .description('write a copy that --data-dir can serve, while the server runs')
    .argument('<dir>', 'a new or empty folder', nonEmpty);
  withStoreFlags(command).action(async (dir: string, flags: StoreFlags) =>
    (await import('./backup')).backup(dir, flags),
  );
  withStoreFlags(program.command('mark-restored'))
    .description('after a rollback to a snapshot: move no file until an admin releases the data')
    .action(async (flags: StoreFlags) => (await import('./mark-restored')).markRestored(flags));
}
