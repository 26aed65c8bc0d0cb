import { X509Certificate } from 'node:crypto';
import { Readable } from 'node:stream';
import { requireKey } from '@/db/keys/keys';
import type { Handler } from '../context';
import { invalidInput } from '../validation';

const extensions = { pgp: 'asc', x509: 'pem', ssh: 'pub' };

export const downloadPublicKey: Handler<'downloadPublicKey'> = async ({ store }, { id, format }) => {
  const { kind, name, publicKey } = await requireKey(store.read, id);
  const isDer = format === 'der';
  if (isDer && kind !== 'x509') throw invalidInput({ format: { code: 'choice', values: { options: 'text' } } });
  const bytes = isDer ? new X509Certificate(publicKey).raw : Buffer.from(publicKey);
  const stem = name.replace(/[^\p{L}\p{N}._-]+/gu, '-');
  return { name: `${stem}.${isDer ? 'cer' : extensions[kind]}`, size: bytes.length, body: Readable.from([bytes]) };
};
