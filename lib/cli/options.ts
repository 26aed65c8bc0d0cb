import { type Command, InvalidArgumentError, Option } from 'commander';

export type StoreFlags = { dataDir: string; databaseUrl?: string };
export type ServeFlags = StoreFlags & {
  port: number;
  host: string;
  instance: string;
  trustProxy: boolean;
  foldedHeaders: boolean;
  partnerPort?: number;
  partnerHost?: string;
  publicUrl?: string;
  tlsCert?: string;
  tlsKey?: string;
};
export type RemoteFlags = { url: string; token: string; json?: boolean };

/** `--data-dir` can also be given as BREAKWATER_DATA_DIR, and so on. */
export function flag(syntax: string, description: string): Option {
  const option = new Option(syntax, description);
  return option.env(`BREAKWATER_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

export function nonEmpty(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It cannot be empty.');
  return text.trim();
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\s*\d+\s*$/.test(text) && least <= Number(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function withStoreFlags(command: Command): Command {
  return command
    .addOption(flag('--data-dir <dir>', 'where all data is kept').default('./data').argParser(nonEmpty))
    .addOption(flag('--database-url <url>', 'a postgres:// URL; unset means SQLite').argParser((url) => url.trim()))
    .hook('preAction', () => {
      // Not refused by the flag's parser, whose message would show the URL's password.
      const { databaseUrl } = command.opts<StoreFlags>();
      if (databaseUrl && !/^postgres(ql)?:\/\//i.test(databaseUrl))
        command.error('error: --database-url must start with postgres://. Leave it out to use SQLite.');
    });
}
