import type { Command } from 'commander';

type Remote = (syntax: string, description: string, parent: Command) => Command;

export function addRouteCommands(program: Command, remote: Remote): void {
  const route = program
    .command('route')
    .helpGroup('Against a running server:')
    .description('see and test where files go');
  const commands = () => import('./route');
  const json = ['--json', 'print JSON'] as const;

  remote('map [search]', 'list what goes where, with each destination’s status and backlog', route)
    .option(...json)
    .action(async (search, flags) => (await commands()).printMap(search, flags));
  remote('preview <port> [files...]', 'show where these files, or the last ones received, would go', route)
    .option('--folder <path>', 'the subfolder that the files would come from')
    .option(...json)
    .action(async (portId, paths, flags) => (await commands()).previewRoutes(portId, paths, flags));
  remote('again <port>', 'route the unrouted files; exits with 2 if some still fit no route', route)
    .option(...json)
    .action(async (portId, flags) => (await commands()).routeAgain(portId, flags));
}
