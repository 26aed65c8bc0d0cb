import { type Command, Option } from 'commander';

/** `remote` makes a command that takes `--url` and `--token`. */
export function addIncidentCommands(remote: (syntax: string, description: string) => Command): void {
  const json = ['--json', 'print JSON'] as const;
  const partner = ['--partner <name>', 'only this partner'] as const;

  remote('incidents [port]', 'list the open incidents; exits with 2 if there are any')
    .option('--all', 'resolved ones too')
    .option(...partner)
    .option(...json)
    .action(async (portId, flags) => (await import('./incidents')).listIncidents(portId, flags));

  remote('acknowledge <incident> [note...]', 'say that you have an incident, which stops its reminders')
    .option(...json)
    .action(async (id, words, flags) => (await import('./incidents')).acknowledge(id, words.join(' '), flags));

  remote('report', 'print the partner report')
    .option('--from <time>', 'a date or an ISO 8601 time (default: 30 days before the end)')
    .option('--until <time>', 'a date or an ISO 8601 time; a date means its start in UTC (default: now)')
    .option(...partner)
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .option(...json)
    .action(async (flags) => (await import('./report')).printReport(flags));
}
