import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Role, roles } from '@/lib/model/actor';
import { flag, withStoreFlags } from './options';

function roleFlag(): Option {
  return flag('--role <role>', roles.join(', '))
    .makeOptionMandatory()
    .argParser((text): Role => {
      const role = roles.find((known) => known === text.trim().toLowerCase());
      if (!role) throw new InvalidArgumentError(`Choose one of: ${roles.join(', ')}.`);
      return role;
    });
}

const gathered = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** Not from the environment, where BREAKWATER_PORT is the TCP port. */
function withScopeFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--ports <ids>', 'limit it to these ports, separated by commas').argParser(
        (text, earlier?: string[]) => [...(earlier ?? []), ...text.split(',').filter((id) => id.trim())],
      ),
    )
    .addOption(
      new Option('--partners <name>', 'limit it to this partner’s ports; repeat it for more').argParser(gathered),
    );
}

/** They open the data themselves, so they work before the first start and beside a running server. */
export function addAccessCommands(program: Command): void {
  const token = program.command('token').description('create, list and revoke API tokens');
  withStoreFlags(withScopeFlags(token.command('create <name>').addOption(roleFlag())))
    .description('print a new API token')
    .addOption(flag('--expires-at <time>', 'ISO 8601, such as 2030-01-31T00:00:00Z; unset means never'))
    .action(async (name, flags) => (await import('./token')).createToken(name, flags));
  withStoreFlags(token.command('list'))
    .description('list the tokens')
    .action(async (flags) => (await import('./token')).listTokens(flags));
  withStoreFlags(token.command('revoke <id>'))
    .description('revoke a token, by the ID that “token list” shows')
    .action(async (id, flags) => (await import('./token')).revokeToken(id, flags));

  const user = program.command('user').description('add users, reset passwords and switch passwords back on');
  withStoreFlags(withScopeFlags(user.command('add <email>').addOption(roleFlag())))
    .description('add a user; asks for the password, or reads it from standard input')
    .action(async (email, flags) => (await import('./user')).addUser(email, flags));
  withStoreFlags(user.command('reset-password <email>'))
    .description('set a new password, and sign the user out')
    .action(async (email, flags) => (await import('./user')).resetPassword(email, flags));
  withStoreFlags(user.command('allow-passwords'))
    .description('switch passwords back on, for when single sign-on fails')
    .action(async (flags) => (await import('./user')).allowPasswords(flags));
}
