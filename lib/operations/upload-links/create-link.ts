import { randomUUID } from 'node:crypto';
import { insertLink } from '@/db/inbox/links';
import { requirePort } from '@/db/ports/load';
import { appendAudit } from '@/db/records/append';
import { hashOfSecret, newSecret } from '@/lib/auth/secrets';
import { defaultLinkDays, uploadLinkPrefix } from '@/lib/model/contract/upload-links';
import { limits } from '@/lib/model/limits';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { invalidInput } from '../validation';
import { linkView } from './link-view';

export const createUploadLink: Handler<'createUploadLink'> = async ({ store, by, publicUrl }, { portId, ...input }) => {
  const now = store.clock.now();
  const expiresAt = input.expiresAt ? Date.parse(input.expiresAt) : now + defaultLinkDays * 86_400_000;
  if (expiresAt <= now) throw invalidInput({ expiresAt: { code: 'expiry-past' } });
  const latestAt = now + limits.seconds * 1000;
  if (expiresAt > latestAt) throw invalidInput({ expiresAt: { code: 'link-expiry-far', values: { latestAt } } });

  const [id, secret] = [randomUUID(), newSecret()];
  const name = input.name || id.slice(0, 8);
  const link = await store.write(async (tx) => {
    if ((await requirePort(tx, portId)).type !== 'inbox')
      throw new Problem('conflict', 'port-not-inbox', { id: portId });
    await appendAudit(tx, by, 'link-created', portId, { name, endAt: expiresAt });
    const secretHash = hashOfSecret(secret);
    return insertLink(tx, {
      id,
      portId,
      secretHash,
      name,
      createdAt: tx.now,
      createdBy: by,
      expiresAt,
      filesReceived: 0,
    });
  });
  return { ...linkView(link), url: `${publicUrl?.() ?? ''}${uploadLinkPrefix}${secret}` };
};
