import * as z from 'zod';
import { findInbox, type Inbox } from '@/db/inbox/inboxes';
import { findLink, recordLinkUse, type UploadLink } from '@/db/inbox/links';
import type { Store } from '@/db/store/store';
import { hashOfSecret } from '@/lib/auth/secrets';
import { acceptIntoInbox, checkUpload, sizeLimitOf } from '@/lib/intake/inbox';
import { contract } from '@/lib/model/contract';
import { iso } from '@/lib/model/iso-time';
import { Problem } from '@/lib/model/problem';
import { validated } from '@/lib/operations/validation';
import type { Exchange } from '../exchange';
import { queryOf } from '../query';
import { contentLengthOf } from '../request-body';
import { sendJson } from '../respond';
import { steadyBodyOf } from '../slow-senders';
import { withinRate } from './rate-limit';

export type OpenLink = { link: UploadLink; inbox: Inbox };
export type Receipt = { id: string; name: string; size: number; sha256: string; receivedAt: string };

const uploadSchema = z.compile(contract.queueFile.input.pick({ name: true, size: true, idempotencyKey: true }));
const recheckEveryMs = 1000;

export const linkClosed = (): Problem => new Problem('not-found', 'link-closed');

/** Null alike for a link that has expired, was revoked or never was. */
export async function openLink(store: Store, secret: string): Promise<OpenLink | null> {
  const link = await findLink(store.read, hashOfSecret(secret));
  if (!link || link.expiresAt <= store.clock.now()) return null;
  const inbox = await findInbox(store.read, link.portId);
  return inbox ? { link, inbox } : null;
}

/** Revoking a link also stops its uploads that are under way. Expiry lets them finish. */
async function* untilRevoked(
  store: Store,
  link: UploadLink,
  body: AsyncIterable<Uint8Array>,
): AsyncIterable<Uint8Array> {
  let checkedAt = store.clock.elapsedMs();
  async function check(): Promise<void> {
    if (!(await findLink(store.read, link.secretHash))) throw linkClosed();
    checkedAt = store.clock.elapsedMs();
  }
  for await (const chunk of body) {
    if (store.clock.elapsedMs() - checkedAt >= recheckEveryMs) await check();
    yield chunk;
  }
  await check();
}

export async function answerUpload(exchange: Exchange, { link, inbox }: OpenLink, givenName: string): Promise<void> {
  const { store } = exchange.services;
  const { name, size, idempotencyKey } = validated(uploadSchema, {
    name: givenName,
    size: contentLengthOf(exchange),
    idempotencyKey: exchange.request.headers['idempotency-key'] || undefined,
  });
  const { file } = await withinRate(exchange, link.id, () =>
    acceptIntoInbox(store, inbox, {
      name,
      size,
      body: untilRevoked(store, link, steadyBodyOf(exchange)),
      by: { kind: 'link', name: link.name },
      // Each link has keys of its own, or a guessed key would fetch another sender's receipt.
      idempotencyKey: idempotencyKey && `${link.id} ${idempotencyKey}`,
      async inCommit(tx, { isRepeat }) {
        if (!isRepeat) await recordLinkUse(tx, link.id);
      },
    }),
  );
  const receipt = {
    id: file.id,
    name: file.name,
    size: file.size,
    sha256: file.sha256,
    receivedAt: iso(file.createdAt),
  };
  sendJson(exchange, 201, receipt satisfies Receipt);
}

/** A browser reads no refusal until it has sent the whole file, so the page asks first about a large one. */
export async function answerCheck(exchange: Exchange, { inbox }: OpenLink): Promise<void> {
  const query = queryOf(exchange);
  const { name, size } = validated(uploadSchema, { name: query.get('name'), size: Number(query.get('size')) });
  checkUpload(inbox, await sizeLimitOf(exchange.services.store, inbox), name, size);
  sendJson(exchange, 200, {});
}
