import { type Command, Option } from 'commander';
import type { Remote } from './key-commands';
import { wholeNumber } from './options';

export function addLinkCommands(program: Command, remote: Remote): void {
  const link = program
    .command('link')
    .helpGroup('Against a running server:')
    .description('manage an inbox’s upload links');
  const commands = () => import('./link');

  remote('create <port>', 'create an upload link, and print it this once', link)
    .option('--name <name>', 'who it is for')
    .addOption(new Option('--days <days>', 'how long it lasts (default: 30)').argParser(wholeNumber(1, 3650)))
    .addOption(new Option('--expires-at <time>', 'or its end, such as 2030-01-31T18:00:00Z').conflicts('days'))
    .option('--json', 'print JSON')
    .action(async (portId, flags) => (await commands()).createLink(portId, flags));

  remote('list <port>', 'list an inbox’s upload links', link)
    .option('--json', 'print JSON')
    .action(async (portId, flags) => (await commands()).listLinks(portId, flags));

  remote('revoke <id>', 'revoke an upload link', link).action(async (id, flags) =>
    (await commands()).revokeLink(id, flags),
  );
}
