import { callRemotely, listRemotely, portPath, textRemotely } from './call-remotely';
import type { RemoteFlags } from './options';
import { printJson, printTable } from './print';

type CreateFlags = RemoteFlags & { name?: string; days?: number; expiresAt?: string };

/** Only the URL goes to standard output, so that a script can capture it. */
export async function createLink(portId: string, flags: CreateFlags): Promise<void> {
  const expiresAt = flags.days ? new Date(Date.now() + flags.days * 86_400_000) : flags.expiresAt?.trim();
  const body = JSON.stringify({ name: flags.name, expiresAt });
  const link = await callRemotely<'createUploadLink'>(flags, `${portPath(portId)}/upload-links`, {
    method: 'POST',
    body,
  });
  if (flags.json) return printJson(link);
  console.log(link.url);
  console.error(`Link ${link.id} works until ${link.expiresAt}. It will not be shown again.`);
}

export async function listLinks(portId: string, flags: RemoteFlags): Promise<void> {
  const links = await listRemotely<'listUploadLinks'>(flags, `${portPath(portId)}/upload-links`);
  const rows = links.map((link) => [
    link.id,
    link.name,
    link.expiresAt,
    link.filesReceived,
    link.lastUsedAt ?? 'never',
  ]);
  if (flags.json) printJson(links);
  else if (links.length === 0) console.log('There are no upload links.');
  else printTable(['ID', 'NAME', 'EXPIRES', 'FILES', 'LAST UPLOAD'], rows);
}

export async function revokeLink(id: string, flags: RemoteFlags): Promise<void> {
  await textRemotely(flags, `/upload-links/${encodeURIComponent(id)}`, { method: 'DELETE' });
  console.log('Revoked.');
}
