import type { FtpSettings } from '@/lib/model/port-types/ftp';
import { closingAfter, closingOnFailure } from '@/lib/net/closing-after';
import { asConnectionFault } from '../shared/faults';
import type { ConnectOptions, TestOptions } from '../transport';
import { Control } from './control';
import { checkPassiveMode } from './data-connection';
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
    const fullPath = (await workingFolder(first)) ?? path;
    const facts = options.direction === 'receive' && (await hasFacts(first));
    const listing = new Listing(fullPath, facts, options.direction === 'send' || asksForHidden(settings.fileMask));
    return new RemoteFolder(new Pool(first, options.concurrency, prepare), listing, { ...options, home });
  }).catch(asConnectionFault);
}

export function testConnection(settings: FtpSettings, { timeoutMs, signal, onStage }: TestOptions): Promise<void> {
  return closingAfter(new Control(serverOf(settings, timeoutMs), onStage), signal, async (control) => {
    await greet(control, settings, onStage);
    onStage('login');
    await logIn(control, settings);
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
    await new Listing(settings.receivePath, await hasFacts(control), false).read(control);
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

async function hasFacts(control: Control): Promise<boolean> {
  return /^\s*ML(?:ST|SD)\b/im.test((await control.ask('FEAT')).text);
}
