import { fileURLToPath } from 'node:url';
import { type Command, InvalidArgumentError } from 'commander';
import { flag, nonEmpty, type ServeFlags, wholeNumber, withStoreFlags } from './options';

/** Set by the bundler: true under `npm run dev`. */
declare const IS_DEVELOPMENT: boolean;

// This runs from the bundle, which lies one folder below the package's root.
const packageDir = fileURLToPath(new URL('..', import.meta.url));

function instanceName(text: string): string {
  if (/^[\p{L}\p{M}\p{N}._-]{1,64}$/u.test(text.trim())) return text.trim();
  throw new InvalidArgumentError('Use up to 64 letters, digits, hyphens, underscores and dots.');
}

function yesOrNo(text: string): boolean {
  const word = text.trim().toLowerCase();
  if (!/^(true|1|false|0|)$/.test(word)) throw new InvalidArgumentError('Give true or false.');
  return word === 'true' || word === '1';
}

/** Takes it as people paste it: with no scheme, a final slash, or the path of the AS2 address. */
function publicUrl(text: string): string {
  const url = URL.parse(text.includes('://') ? text.trim() : `https://${text.trim()}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search || url.hash)
    throw new InvalidArgumentError('Give a URL such as https://files.example.com, with no login or query.');
  return url.origin + url.pathname.replace(/(\/as2)?\/*$/i, '');
}

/** An empty variable, as a Compose file leaves it, is one that is not set. */
function unlessEmpty<Value>(parse: (text: string) => Value): (text: string) => Value | '' {
  return (text) => (text.trim() === '' ? '' : parse(text));
}

function checkTogether(command: Command): void {
  for (const [name, value] of Object.entries(command.opts())) if (value === '') command.setOptionValue(name, undefined);
  const { partnerPort, partnerHost, tlsCert, tlsKey } = command.opts<ServeFlags>();
  if (partnerHost && partnerPort === undefined) command.error('error: --partner-host needs --partner-port.');
  if (!tlsCert !== !tlsKey) command.error('error: --tls-cert and --tls-key go together. Give both, or neither.');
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
    )
    .addOption(
      flag('--partner-port <number>', 'TCP port of a second listener, for AS2 and upload links only').argParser(
        unlessEmpty(wholeNumber(0, 65_535)),
      ),
    )
    .addOption(
      flag('--partner-host <address>', 'its address (default: that of --host)').argParser(unlessEmpty(nonEmpty)),
    )
    .addOption(flag('--public-url <url>', 'where partners reach this server').argParser(unlessEmpty(publicUrl)))
    .addOption(flag('--tls-cert <file>', 'a PEM certificate and its chain, for HTTPS').argParser(unlessEmpty(nonEmpty)))
    .addOption(flag('--tls-key <file>', 'its PEM private key').argParser(unlessEmpty(nonEmpty)))
    .addOption(
      flag('--folded-headers [boolean]', 'read folded HTTP headers, which some old AS2 programs send')
        .default(false)
        .argParser(yesOrNo),
    )
    .hook('preAction', checkTogether);
  withStoreFlags(command).action(async (flags: ServeFlags) => {
    const { PageThread } = await import('@/lib/api/page-thread/thread');
    const pageThread = new PageThread({ dir: packageDir, isDevelopment: IS_DEVELOPMENT });
    const { withoutGrowingHeap } = await import('@/lib/disk/garbage');
    await (await withoutGrowingHeap(() => import('./serve'))).serve(flags, pageThread);
  });
}
