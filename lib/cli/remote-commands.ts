import { type Command, InvalidArgumentError } from 'commander';
import { addIncidentCommands } from './incident-commands';
import { addKeyCommands } from './key-commands';
import { addLinkCommands } from './link-commands';
import { flag, nonEmpty } from './options';
import { addRouteCommands } from './route-commands';

/** Takes the address as people paste it: with no scheme, or with the path of a page. */
function serverOrigin(text: string): string {
  const url = URL.parse(text.includes('://') ? text.trim() : `http://${text.trim()}`);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InvalidArgumentError('Give a URL such as https://breakwater.example.com.');
  return url.origin;
}

export function addRemoteCommands(program: Command): void {
  const remote = (syntax: string, description: string, parent = program): Command =>
    parent
      .command(syntax)
      .helpGroup('Against a running server:')
      .description(description)
      .addOption(flag('--url <url>', 'the server').default('http://127.0.0.1:3000').argParser(serverOrigin))
      .addOption(flag('--token <token>', 'an API token').makeOptionMandatory().argParser(nonEmpty));
  const json = ['--json', 'print JSON'] as const;

  remote('backoff', 'list the ports in backoff; exits with 2 if there are any')
    .option(...json)
    .action(async (flags) => (await import('./backoff')).listBackoff(flags));
  remote('deadlines [port]', 'list the next deadlines and recent misses; exits with 2 if any is at risk or missed')
    .option(...json)
    .action(async (portId, flags) => (await import('./deadlines')).listDeadlines(portId, flags));
  remote('queue <port> <files...>', 'queue files on a port, in the order given')
    .option(...json)
    .action(async (portId, paths, flags) => (await import('./queue')).queueFiles(portId, paths, flags));
  remote('send <port> [file-ids...]', 'send now; exits with 2 if anything fails')
    .option(...json)
    .action(async (portId, fileIds, flags) => (await import('./run')).run(portId, 'send', { fileIds }, flags));
  remote('receive <port>', 'receive now; exits with 2 if anything fails')
    .option(...json)
    .action(async (portId, flags) => (await import('./run')).run(portId, 'receive', {}, flags));
  remote('release', 'let a restored copy send and receive')
    .option(...json)
    .action(async (flags) => (await import('./release')).release(flags));

  addRouteCommands(program, remote);
  addIncidentCommands(remote);
  addKeyCommands(program, remote);
  addLinkCommands(program, remote);

  remote('export [ports...]', 'print ports as JSON, without secrets')
    .option('-o, --output <file>', 'write to this file instead')
    .action(async (ids, flags) => (await import('./export')).exportPorts(ids, flags));
  remote('import <file>', 'create and update ports from an exported file or a spreadsheet')
    .option('--preview', 'show the changes, and make none')
    .option('--csv', 'read it as CSV, although its name does not end in .csv or .tsv')
    .option('--encoding <name>', 'of a CSV file, such as gbk, windows-1252 or utf-16', 'utf-8')
    .option(
      '--column <heading=field>',
      'map a CSV column; with no field, leave it out',
      (pair, pairs: string[] = []) => [...pairs, pair],
    )
    .option('--hold', 'put the new ports on hold')
    .option('--revision <revision>', 'from a preview; refuse if one of the ports was saved since')
    .option(...json)
    .action(async (path, flags) => (await import('./import')).importPorts(path, flags));
  remote('import-template', 'print a CSV template for import').action(async (flags) =>
    (await import('./import')).printTemplate(flags),
  );
}
