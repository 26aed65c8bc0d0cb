import { Command } from 'commander';
import { version } from '@/package.json';
import { addAccessCommands } from './access-commands';
import { addBackupCommands } from './backup-commands';
import { addMoveCommand } from './move-command';
import { addRemoteCommands } from './remote-commands';
import { addServeCommand } from './serve-command';

const program = new Command('breakwater')
  .description('Moves files to and from partners, and backs off when a port keeps failing.')
  .version(version)
  .configureOutput({ outputError: (text, write) => write(`${text.trim().replaceAll('\n', ' ')}\n`) });

// Each command imports its code only when it runs, so that the others, and --help, stay quick.
addServeCommand(program);
addAccessCommands(program);
addBackupCommands(program);
addMoveCommand(program);
addRemoteCommands(program);

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error) => process.exit(error.code === 'EPIPE' ? process.exitCode : 1));

program.parseAsync().catch((error: Error) => program.error(`error: ${error.message}`));
