import * as z from 'zod';
import type { Role } from '../actor';
import { limits } from '../limits';
import { portIdSchema } from '../port';

export type OperationSpec<Kind = 'read' | 'change', Least = Role | 'anyone', Input = z.ZodType, Output = z.ZodType> = {
  kind: Kind;
  /** The least role that may call it. */
  role: Least;
  input: Input;
  output: Output;
};

function specOfKind<Kind extends OperationSpec['kind']>(kind: Kind) {
  return <Least extends OperationSpec['role'], Input extends z.ZodType, Output extends z.ZodType>(
    role: Least,
    input: Input,
    output: Output,
  ): OperationSpec<Kind, Least, Input, Output> => ({ kind, role, input, output });
}

export const read = specOfKind('read');
export const change = specOfKind('change');

export const nothing = z.strictObject({});
export const counted = z.object({ count: z.number() });

/** ISO 8601. Answers are always in UTC. */
export const instant = z.iso.datetime({ offset: true });

export const byteStream = z.custom<AsyncIterable<Uint8Array>>((body) => Symbol.asyncIterator in Object(body));

export const csvFile = z.object({ name: z.string(), body: byteStream });

/** Without control characters: no name has one, and PostgreSQL refuses a NUL. */
export const plainText = z
  .string()
  .overwrite((text) => text.replace(/\p{Cc}/gu, ' '))
  .trim();

export const searchText = plainText.max(300);

export const paging = {
  limit: z.int().min(1).max(limits.pageSize).default(100),
  cursor: z.string().max(1000).optional(),
};

/** `port` is what someone typed: the port of that id, or if there is none, every port whose id has it. */
export const portFilter = { portId: portIdSchema.optional(), port: searchText.optional() };
export const period = { from: instant.optional(), until: instant.optional() };

/** Newest first. A search that had to stop early has fewer items than the limit, and a cursor. */
export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; nextCursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}
