import type { Command } from 'commander';
import { type StoreFlags, withStoreFlags } from './options';

export function addMoveCommand(program: Command): void {
  const command = program
    .command('move-to-postgres')
    .description('move a stopped SQLite installation to the empty database at --database-url');
  withStoreFlags(command).action(async (flags: StoreFlags) => (await import('./move-to-postgres')).move(flags));
}
