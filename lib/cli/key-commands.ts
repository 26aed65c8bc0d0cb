import { Argument, type Command } from 'commander';

export type Remote = (syntax: string, description: string, parent: Command) => Command;

export function addKeyCommands(program: Command, remote: Remote): void {
  const key = program.command('key').helpGroup('Against a running server:').description('manage keys and certificates');
  const commands = () => import('./key');
  const json = ['--json', 'print JSON'] as const;
  remote('list', 'list keys, with their expiry and the ports that use them', key)
    .option(...json)
    .action(async (flags) => (await commands()).listKeys(flags));
  remote('import <file>', 'import or update a PGP key, a certificate or an SSH key', key)
    .option('--name <name>', 'instead of the name in the key')
    .option('--passphrase-file <file>', 'a file whose first line unlocks the key')
    .option(...json)
    .action(async (path, flags) => (await commands()).importKey(path, flags));
  remote('generate', 'generate a key, or a self-signed certificate', key)
    .addArgument(new Argument('<kind>').choices(['pgp', 'x509', 'ssh']))
    .argument('<name>')
    .option('--bits <bits>', 'of RSA: 2048, 3072 or 4096', Number)
    .option('--valid-days <days>', 'how long it lasts', Number)
    .option(...json)
    .action(async (kind, name, flags) => (await commands()).generateKey(kind, name, flags));
  remote('public <id>', 'print the public half', key).action(async (id, flags) =>
    (await commands()).printPublicKey(id, flags),
  );
  remote('delete <id>', 'delete a key that no port uses', key).action(async (id, flags) =>
    (await commands()).deleteKey(id, flags),
  );
}
