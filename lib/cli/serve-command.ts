import { type Command, InvalidArgumentError } from 'commander';
import { flag, nonEmpty, type ServeFlags, wholeNumber, withStoreFlags } from './options';

function instanceName(text: string): string {
  if (/^[\p{L}\p{M}\p{N}._-]{1,64}$/u.test(text.trim())) return text.trim();
  throw new InvalidArgumentError('Use up to 64 letters, digits, hyphens, underscores and dots.');
}

function yesOrNo(text: string): boolean {
  const word = text.trim().toLowerCase();
  if (!/^(true|1|false|0|)$/.test(word)) throw new InvalidArgumentError('Give true or false.');
  return word === 'true' || word === '1';
}

export function addServeCommand(program: Command): void {
  const command = program
    .command('serve')
    .description('run the console, the API and the automation service')
    .addOption(flag('--port <number>', 'TCP port; 0 takes a free one').default(3000).argParser(wholeNumber(0, 65_535)))
    .addOption(flag('--host <address>', 'address to listen on').default('127.0.0.1').argParser(nonEmpty))
    .addOption(flag('--instance <name>', 'this instance’s name in a cluster').default('main').argParser(instanceName))
    .addOption(
      flag('--trust-proxy [boolean]', 'take the client’s address from X-Forwarded-For')
        .default(false)
        .argParser(yesOrNo),
    );
  withStoreFlags(command).action(async (flags: ServeFlags) => (await import('./serve')).serve(flags));
}
