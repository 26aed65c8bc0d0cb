import type { KeyKind } from '@/lib/model/key';
import type { Columns } from './columns';

export function keyTables({ table, index, primaryKey, serial, text, integer, boolean }: Columns) {
  return {
    keys: table('keys', {
      seq: serial(),
      id: text().notNull().unique(),
      name: text().notNull(),
      kind: text().$type<KeyKind>().notNull(),
      fingerprint: text().notNull(),
      subject: text().notNull(),
      algorithm: text().notNull(),
      canEncrypt: boolean().notNull(),
      canSign: boolean().notNull(),
      expiresAt: integer(),
      publicKey: text().notNull(),
      sealedPrivate: text(),
      createdAt: integer().notNull(),
      /** The id of the user or token that added it. With a scope, they see it before any port uses it. */
      addedBy: text(),
      /** The last warning of this expiry date, in days ahead. */
      warnedDays: integer(),
    }),

    /** Follows from each port's settings. An imported port may name a key that is not here yet. */
    keyUses: table('key_uses', { portId: text().notNull(), path: text().notNull(), keyId: text().notNull() }, (use) => [
      primaryKey({ columns: [use.portId, use.path, use.keyId] }),
      index('key_uses_by_key').on(use.keyId),
    ]),

    /** The TLS certificates that each port's servers have shown. */
    serverCertificates: table(
      'server_certificates',
      {
        portId: text().notNull(),
        host: text().notNull(),
        fingerprint: text().notNull(),
        expiresAt: integer().notNull(),
        /** It is the last that this host showed since the port was saved. */
        isCurrent: boolean().notNull(),
        warnedDays: integer(),
      },
      (seen) => [primaryKey({ columns: [seen.portId, seen.host, seen.fingerprint] })],
    ),
  };
}
