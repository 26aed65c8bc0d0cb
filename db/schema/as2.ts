import { sql } from 'drizzle-orm';
import type { Agent } from '@/lib/model/actor';
import type { As2MessageView, MdnSummary } from '@/lib/model/contract/as2';
import type { Direction } from '@/lib/model/port';
import type { Columns } from './columns';

/** What the receipt of a sent message is held against, and what is recorded when it confirms the delivery. */
export type Dispatch = {
  mdn: 'sync' | 'async' | 'none';
  wantsSignature: boolean;
  by: Agent;
  instance: string;
  /** Of the port. */
  revision: number;
  location: string;
};

export function as2Tables({ table, index, serial, text, integer, bytes, json }: Columns) {
  return {
    /** Each message that was sent or taken, with its receipt. A sent file gets a new one after a refusal. */
    as2Messages: table(
      'as2_messages',
      {
        seq: serial(),
        /** A hash of the Message-ID and whose it is, since an ID can be too long for an index. */
        key: text().notNull().unique(),
        portId: text().notNull(),
        fileSeq: integer().notNull(),
        direction: text().$type<Direction>().notNull(),
        messageId: text().notNull(),
        /** As in `Received-Content-MIC`. A receipt may hold any one. */
        mics: json<string[]>().notNull(),
        layers: json<As2MessageView['layers']>().notNull(),
        createdAt: integer().notNull(),
        dispatch: json<Dispatch>(),
        sends: integer().notNull(),
        /** Set while an asynchronous receipt is awaited. */
        mdnDueAt: integer(),
        mdnAt: integer(),
        mdn: json<MdnSummary>(),
        mdnHeaders: json<[name: string, value: string][]>(),
        mdnBody: bytes(),
        /** The partner's, in PEM. It is proof, so it outlives the key on the Keys page. */
        certificate: text(),
        /** Where our receipt is still to be posted. Without `postAt` the tries have run out. */
        postUrl: text(),
        postAt: integer(),
        postTries: integer().notNull(),
      },
      (message) => [
        index('as2_messages_by_file').on(message.fileSeq, message.seq),
        index('as2_messages_to_post').on(message.postAt).where(sql`post_at is not null`),
      ],
    ),

    /** Large messages that have been answered with 200, and are still to be unpacked. */
    as2Requests: table('as2_requests', {
      seq: serial(),
      instance: text().notNull(),
      address: text().notNull(),
      headers: json<Record<string, string | undefined>>().notNull(),
      size: integer().notNull(),
      payloadSeq: integer().notNull(),
    }),
  };
}
