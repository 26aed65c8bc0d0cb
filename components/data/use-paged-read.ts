import { hashKey, keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { InputOf, OutputOf, ReadName } from '@/lib/model/contract';
import { read } from './read';

type Page<Item> = { items: Item[]; nextCursor: string | null };
type PagedName = { [Name in ReadName]: OutputOf<Name> extends Page<unknown> ? Name : never }[ReadName];
export type ItemOf<Name extends PagedName> = OutputOf<Name> extends Page<infer Item> ? Item : never;

/** A step is missing when there is no such page. */
export type Paging = { page: number; previous?: () => void; next?: () => void };

const fillBudgetMs = 500;

/** A search answers in slices. This reads on until it has found something, and a little longer to fill the page. */
async function readPage<Name extends PagedName>(
  name: Name,
  input: object,
  limit: number,
  signal: AbortSignal,
): Promise<Page<ItemOf<Name>>> {
  const startedAt = performance.now();
  const items: ItemOf<Name>[] = [];
  let slice = { ...input, limit };
  for (;;) {
    const page = (await read(name, slice as InputOf<Name>, signal)) as Page<ItemOf<Name>>;
    items.push(...page.items);
    const isEnough = items.length >= limit || (items.length > 0 && performance.now() - startedAt > fillBudgetMs);
    if (isEnough || page.nextCursor === null) return { items, nextCursor: page.nextCursor };
    slice = { ...input, limit: limit - items.length, ...{ cursor: page.nextCursor } };
  }
}

/** One live page of a list. A new filter starts again at the first page. */
export function usePagedRead<Name extends PagedName>(
  name: Name,
  filter: Omit<InputOf<Name>, 'limit' | 'cursor'>,
  limit = 50,
): { query: UseQueryResult<Page<ItemOf<Name>>>; paging: Paging } {
  const filterKey = hashKey([name, filter]);
  const [trail, setTrail] = useState({ filterKey, cursors: [] as string[] });
  if (trail.filterKey !== filterKey) setTrail({ filterKey, cursors: [] });
  const cursors = trail.filterKey === filterKey ? trail.cursors : [];
  const input = { ...filter, cursor: cursors.at(-1) };
  const query = useQuery({
    queryKey: [name, input, limit],
    queryFn: ({ signal }) => readPage(name, input, limit, signal),
    placeholderData: keepPreviousData,
  });
  const nextCursor = query.data?.nextCursor;
  const goTo = (to: string[]): void => {
    if (!query.isPlaceholderData) setTrail({ filterKey, cursors: to });
  };
  return {
    query,
    paging: {
      page: cursors.length + 1,
      previous: cursors.length > 0 ? () => goTo(cursors.slice(0, -1)) : undefined,
      next: nextCursor ? () => goTo([...cursors, nextCursor]) : undefined,
    },
  };
}
