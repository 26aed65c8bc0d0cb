import { findKey, insertKey, loadKey, updateKey } from '@/db/keys/keys';
import { appendAudit } from '@/db/records/append';
import { makeKey, readKey } from '@/lib/keys';
import type { KeyMaterial } from '@/lib/keys/key-material';
import type { KeyView } from '@/lib/model/contract/keys';
import { plainText } from '@/lib/model/contract/operation';
import type { Context, Handler } from '../context';
import { refuseOthersKey } from '../scope/keys';
import { invalidInput } from '../validation';
import { keyView } from './list-keys';
import { releaseWaitingPorts } from './waiting-ports';

async function addKey(
  { store, actor, by }: Context,
  { privateKey, passphrase, ...facts }: KeyMaterial,
  givenName: string | undefined,
  action: 'key-imported' | 'key-made',
): Promise<KeyView> {
  const { id, fingerprint, expiresAt } = facts;
  const subject = plainText.parse(facts.subject).slice(0, 500);
  const secret = privateKey ? { sealedPrivate: store.vault.seal({ privateKey, passphrase }) } : {};
  await refuseOthersKey(store.read, id);
  await store.write(async (tx) => {
    const earlier = await findKey(tx, id);
    const name = givenName || earlier?.name || subject.slice(0, 100) || id.slice(-16);
    const warnedDays = earlier?.expiresAt === expiresAt ? earlier.warnedDays : null;
    const key = { ...facts, ...secret, subject, name, warnedDays, addedBy: actor.id };
    await (earlier ? updateKey(tx, id, key) : insertKey(tx, { ...key, createdAt: tx.now }));
    await releaseWaitingPorts(tx, store, id);
    await appendAudit(tx, by, earlier ? 'key-updated' : action, null, { name, fingerprint });
  });
  return keyView(store.read, id);
}

export const importKey: Handler<'importKey'> = async (context, { name, text, base64, passphrase }) => {
  if (!text === !base64) throw invalidInput({ text: { code: text ? 'key-text-or-file' : 'required' } });
  const { read, vault } = context.store;
  const bytes = text ? Buffer.from(text) : Buffer.from(base64 as string, 'base64');
  return addKey(context, await readKey(bytes, passphrase, (id) => loadKey(read, vault, id)), name, 'key-imported');
};

export const generateKey: Handler<'generateKey'> = async (context, { kind, ...request }) =>
  addKey(context, await makeKey(kind, { ...request, now: context.store.clock.now() }), request.name, 'key-made');
