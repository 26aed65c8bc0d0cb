import { readFact, writeFact } from '@/db/facts';
import type { Db, Tx } from '@/db/store/connection';
import type { Vault } from '@/db/store/vault';
import type { Role } from '@/lib/model/actor';
import type { SsoView } from '@/lib/model/contract/single-sign-on';
import type { Scope } from '@/lib/model/scope';

export type SsoRule = { value: string; role: Role; scope: Scope | null };
export type SsoSettings = Omit<SsoView, 'rules'> & { clientSecret: string; rules: SsoRule[] };

const factKey = 'single-sign-on';

export async function readSsoSettings(db: Db, vault: Vault): Promise<SsoSettings | null> {
  const sealed = await readFact<string>(db, factKey);
  return sealed ? vault.open<SsoSettings>(sealed) : null;
}

export async function writeSsoSettings(tx: Tx, vault: Vault, settings: SsoSettings | null): Promise<void> {
  await writeFact(tx, factKey, settings && vault.seal(settings));
  tx.touch('access');
}

/** A subject names a person only within one issuer. */
export const identityAt = (issuer: string, subject = ''): string => `${issuer} ${subject}`;
