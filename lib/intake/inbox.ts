import type { Inbox } from '@/db/inbox/inboxes';
import type { Store } from '@/db/store/store';
import { maskFilter } from '@/lib/model/file-mask';
import { Problem } from '@/lib/model/problem';
import { accept } from './accept';

type Upload = Omit<Parameters<typeof accept>[1], 'portId' | 'direction' | 'content'> & {
  body: AsyncIterable<Uint8Array>;
  size?: number;
};

export async function sizeLimitOf(store: Store, { maxFileBytes }: Inbox): Promise<number> {
  return Math.min(maxFileBytes ?? Infinity, (await store.settings()).storage.maxFileBytes);
}

const tooLarge = (limitBytes: number): Problem => new Problem('too-large', 'inbox-file-too-large', { limitBytes });

/** Refuses by what is known before any of the contents are read. */
export function checkUpload({ fileMask }: Inbox, limitBytes: number, name: string, size = 0): void {
  // As a mask, a star alone would refuse names that start with a dot.
  if (fileMask !== '*' && !maskFilter(fileMask)(name)) throw new Problem('invalid', 'inbox-name-refused', { fileMask });
  if (size > limitBytes) throw tooLarge(limitBytes);
}

async function* upTo(limitBytes: number, body: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > limitBytes) throw tooLarge(limitBytes);
    yield chunk;
  }
}

/** Records an upload as a received file, and routes it. A hold does not stop that. */
export async function acceptIntoInbox(
  store: Store,
  inbox: Inbox,
  { body, size, ...upload }: Upload,
): ReturnType<typeof accept> {
  const limitBytes = await sizeLimitOf(store, inbox);
  checkUpload(inbox, limitBytes, upload.name, size);
  const content = { body: upTo(limitBytes, body), size };
  return accept(store, { ...upload, portId: inbox.portId, direction: 'receive', content });
}
