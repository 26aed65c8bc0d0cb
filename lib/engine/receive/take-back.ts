import { realpath } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import type { StoredPort } from '@/db/ports/load';
import type { FileRow } from '@/db/queue/enqueue';
import type { Db } from '@/db/store/connection';
import { mayStemFrom, outgoingAs } from '@/lib/intake/own-deliveries';
import { withoutPgpExtension, wrapsOutgoing } from '@/lib/model/pgp';
import { flowOf } from '@/lib/model/port-flow';
import { TransportError } from '@/lib/model/transport-error';
import type { SourceFile } from '@/lib/transports/transport';
import type { PortLease } from '../runs/port-lease';
import { pathOf } from './source-path';

/** A send folder that hangs must not hold up receiving. */
const linkCheckMs = 1000;

async function areLinked({ shown: { settings } }: StoredPort): Promise<boolean> {
  const paths = Promise.all([settings.sendPath, settings.receivePath].map((path) => realpath(String(path))));
  const isSame = paths.then(([send, receive]) => send === receive).catch(() => false);
  return Promise.race([isSame, delay(linkCheckMs, false, { ref: false })]);
}

/** PGP changes a file's size, and its name unless a template gave that. */
async function lookalikesOf(db: Db, { options }: StoredPort, path: string, size: number | null): Promise<FileRow[]> {
  const isWrapped = wrapsOutgoing(options.pgp);
  const named = await outgoingAs(db, path);
  const unwrapped = isWrapped && path.endsWith('.pgp') ? await outgoingAs(db, withoutPgpExtension(path)) : [];
  return [
    ...named.filter((file) => file.size === (size ?? file.size) || (isWrapped && file.originalName !== null)),
    ...unwrapped,
  ];
}

/** Fails the cycle before the port takes, and deletes, a file that it has itself delivered to that folder. */
export async function refuseOwnFiles(lease: PortLease, sources: SourceFile[]): Promise<void> {
  const { port } = lease;
  const { id, type, shown, options } = port;
  const { source, target, deletes } = flowOf({ id, type, settings: shown.settings, automation: options.automation });
  if (!deletes || !source || !target || port.state.success === 0) return;
  const isSameFolder = source.key === target.key;
  // Only a local folder's links can be followed.
  if (!isSameFolder && (source.host !== '' || sources.length === 0 || !(await areLinked(port)))) return;

  for (const listed of sources) {
    const path = pathOf(listed);
    const isOwn = (await lease.read((db) => lookalikesOf(db, port, path, listed.size))).some(
      (file) => file.portId === id && mayStemFrom(file, listed.modifiedAt ?? 0),
    );
    if (isOwn) throw new TransportError({ code: 'own-file', path });
  }
}
