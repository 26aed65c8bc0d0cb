import { readFile } from 'node:fs/promises';
import type { KeyView } from '@/lib/model/contract/keys';
import { callRemotely, listRemotely, textRemotely } from './call-remotely';
import type { RemoteFlags } from './options';
import { printJson, printTable } from './print';

const keyPath = (id: string): string => `/keys/${encodeURIComponent(id)}`;

function printKeys(keys: KeyView[]): void {
  const rows = keys.map(({ id, name, kind, hasPrivate, expiresAt, usedBy }) => [
    id,
    name,
    kind,
    hasPrivate ? 'yes' : 'no',
    expiresAt ?? 'never',
    usedBy.join(', '),
  ]);
  printTable(['ID', 'NAME', 'KIND', 'PRIVATE', 'EXPIRES', 'USED BY'], rows);
}

async function addKey(path: string, fields: object, flags: RemoteFlags): Promise<void> {
  const key = await callRemotely<'importKey'>(flags, path, { method: 'POST', body: JSON.stringify(fields) });
  if (flags.json) printJson(key);
  else printKeys([key]);
}

export async function listKeys(flags: RemoteFlags): Promise<void> {
  const keys = await listRemotely<'listKeys'>(flags, '/keys');
  if (flags.json) printJson(keys);
  else if (keys.length === 0) console.log('There are no keys.');
  else printKeys(keys);
}

export async function importKey(
  path: string,
  flags: RemoteFlags & { name?: string; passphraseFile?: string },
): Promise<void> {
  const secret = flags.passphraseFile && new TextDecoder().decode(await readFile(flags.passphraseFile));
  const fields = { name: flags.name, base64: await readFile(path, 'base64'), passphrase: secret?.split(/\r?\n/)[0] };
  await addKey('/keys', fields, flags);
}

export function generateKey(
  kind: string,
  name: string,
  flags: RemoteFlags & { bits?: number; validDays?: number },
): Promise<void> {
  return addKey('/keys/generate', { kind, name, bits: flags.bits, validDays: flags.validDays }, flags);
}

export async function printPublicKey(id: string, flags: RemoteFlags): Promise<void> {
  process.stdout.write(await textRemotely(flags, `${keyPath(id)}/public`, { method: 'GET' }));
}

export async function deleteKey(id: string, flags: RemoteFlags): Promise<void> {
  await textRemotely(flags, keyPath(id), { method: 'DELETE' });
  console.log('Deleted.');
}
