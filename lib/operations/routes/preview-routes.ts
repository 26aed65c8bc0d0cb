import { readHead } from '@/db/payloads/head';
import { loadPort, requirePort } from '@/db/ports/load';
import { scan } from '@/db/scan';
import type { Store } from '@/db/store/store';
import { mask } from '@/lib/model/port-types/hidden-parts';
import { headBytes, routerOf } from '@/lib/model/routes';
import type { Handler } from '../context';
import { nextNameOn } from './preview-name';

const lastFiles = 10;

type Candidate = { fileId: string | null; name: string; folder: string | null; head: Buffer | null };

async function lastReceived({ read, disk }: Store, portId: string): Promise<Candidate[]> {
  const { files } = read.t;
  const { rows } = await scan(read, files, {
    keys: [
      [files.portId, portId],
      [files.status, 'received'],
    ],
    limit: lastFiles,
  });
  return Promise.all(
    rows.map(async ({ id, name, folder, payloadSeq }) => ({
      fileId: id,
      name,
      folder,
      head: await readHead(read, disk, payloadSeq),
    })),
  );
}

export const previewRoutes: Handler<'previewRoutes'> = async ({ store }, { portId, samples, ...edits }) => {
  const saved = (await requirePort(store.read, portId)).options.automation;
  const { routes = saved.routes, forwardTo = saved.forwardTo } = edits;
  const decide = routerOf({ routes, forwardTo });
  const candidates: Candidate[] =
    samples?.map(({ name, folder, text }) => ({
      fileId: null,
      name,
      folder: folder || null,
      head: Buffer.from(text).subarray(0, headBytes),
    })) ?? (await lastReceived(store, portId));

  const files = [];
  for (const { head, ...file } of candidates) {
    const { route, to, isUnrouted } = decide({ ...file, head: head ?? '' });
    const copies = [];
    for (const id of to) {
      const port = await loadPort(store.read, id);
      const mayBeHidden = !port && store.read.unscoped;
      copies.push({
        portId: mayBeHidden ? mask : id,
        name: port?.canSend ? await nextNameOn(store, port, file) : null,
      });
    }
    files.push({ ...file, hasContent: head !== null, route, copies, unrouted: isUnrouted });
  }
  return { files };
};
