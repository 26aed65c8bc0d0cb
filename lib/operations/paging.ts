import * as z from 'zod';
import type { Period } from '@/db/scan';
import { invalidInput } from './validation';

type Instants = { from?: string; until?: string };

/** The filter with its times as the store keeps them. */
export function withPeriod<Filter extends Instants>({
  from,
  until,
  ...filter
}: Filter): Omit<Filter, keyof Instants> & Period {
  return { ...filter, from: from ? Date.parse(from) : undefined, until: until ? Date.parse(until) : undefined };
}

const positionsSchema = z.array(z.int().min(0)).min(1).max(2);

/** A place in the named list, as the seqs to go on below. Null at the end. */
export function cursorAt(list: string, before: number | null, ...more: number[]): string | null {
  return before === null ? null : Buffer.from([list, before, ...more].join(' ')).toString('base64url');
}

/** None without a cursor. */
export function positionsOf(list: string, cursor: string | undefined): number[] {
  if (!cursor) return [];
  const { data } = positionsSchema.safeParse(
    Buffer.from(cursor, 'base64url').toString().split(' ').slice(1).map(Number),
  );
  if (!data || cursorAt(list, ...(data as [number])) !== cursor) throw invalidInput({ cursor: { code: 'cursor' } });
  return data;
}
