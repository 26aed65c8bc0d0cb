import type { FtpSettings } from '@/lib/model/port-types/ftp';
import { closingAfter, closingOnFailure } from '@/lib/net/closing-after';
import { looksForeign } from '../folder-like/name-encoding';
import { asConnectionFault } from '../shared/faults';
import type { ConnectOptions, TestOptions } from '../transport';
import { Control } from './control';
import { checkPassiveMode } from './data-connection';
import { parseLine } from './entries';
import { Listing } from './listing';
import { enterFolder, greet, logIn, serverOf } from './login';
import { Pool } from './pool';
import { RemoteFolder } from './remote-folder';
import { isDone } from './replies';

export function openFolder(settings: FtpSettings, options: ConnectOptions): Promise<RemoteFolder> {
  const path = options.direction === 'send' ? settings.sendPath : settings.receivePath;
  let home: string | undefined;
  const prepare = async (control: Control): Promise<void> => {
    await greet(control, settings);
    await logIn(control, settings);
    if (settings.afterReceive === 'move') home ??= await workingFolder(control);
    await enterFolder(control, path);
  };
  return closingOnFailure(new Control(serverOf(settings, options.timeoutMs)), options.signal, async (first) => {
    await prepare(first);
    // A receive has no order to keep, and its window is no wider for it.
    if (options.direction === 'receive') first.server.pipelining = 'no';
    const fullPath = (await workingFolder(first)) ?? path;
    const facts = options.direction === 'receive' && (await hasFacts(first));
    const listing = new Listing(fullPath, facts, options.direction === 'send' || asksForHidden(settings.fileMask));
    const mayMisreadNames = options.direction === 'send' && (await lacksUtf8(first));
    return new RemoteFolder(new Pool(first, options.concurrency, prepare), listing, {
      ...options,
      home,
      mayMisreadNames,
    });
  }).catch(asConnectionFault);
}

export function testConnection(
  settings: FtpSettings,
  { timeoutMs, signal, onStage, onHint }: TestOptions,
): Promise<void> {
  return closingAfter(new Control(serverOf(settings, timeoutMs), onStage), signal, async (control) => {
    await greet(control, settings, onStage);
    onStage('login');
    await logIn(control, settings);
    if (await lacksUtf8(control)) onHint?.('no-utf8');
    onStage('folder');
    const home = await workingFolder(control);
    if (settings.sendPath) {
      await enterFolder(control, settings.sendPath);
      // A firewall that blocks data connections is the commonest FTP fault, and a login does not show it.
      if (!settings.receivePath) await checkPassiveMode(control);
    }
    if (!settings.receivePath) return;
    if (settings.sendPath && home) await enterFolder(control, home);
    await enterFolder(control, settings.receivePath);
    const { command, lines } = await new Listing(settings.receivePath, await hasFacts(control), false).read(control);
    const entries = lines.slice(0, 1000).flatMap((line) => parseLine(command, line, control.server.codec) ?? []);
    if (looksForeign(entries)) onHint?.('foreign-names');
  }).catch(asConnectionFault);
}

export function probe(settings: FtpSettings, { timeoutMs, signal }: ConnectOptions): Promise<void> {
  const control = new Control(serverOf(settings, timeoutMs));
  return closingAfter(control, signal, () => greet(control, settings)).catch(asConnectionFault);
}

function asksForHidden(fileMask: string): boolean {
  return /(?:^|[,;，{])\s*\./.test(fileMask);
}

async function workingFolder(control: Control): Promise<string | undefined> {
  const reply = await control.ask('PWD');
  return isDone(reply) ? /"((?:[^"]|"")+)"/.exec(reply.text)?.[1]?.replaceAll('""', '"') : undefined;
}

/** The port uses UTF-8, and the server has neither agreed to that nor announces it (RFC 2640). */
async function lacksUtf8(control: Control): Promise<boolean> {
  if (control.server.codec || control.takesUtf8) return false;
  return !/^\s*UTF-?8\b/im.test((await control.ask('FEAT')).text);
}

async function hasFacts(control: Control): Promise<boolean> {
  return /^\s*ML(?:ST|SD)\b/im.test((await control.ask('FEAT')).text);
}
