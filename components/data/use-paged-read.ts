import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { InputOf, OutputOf, ReadName } from '@/lib/model/contract';
import { read } from './read';
import { useUrlState } from './use-url-state';

type Page<Item> = { items: Item[]; nextCursor: string | null };
type PagedName = { [Name in ReadName]: OutputOf<Name> extends Page<unknown> ? Name : never }[ReadName];
export type ItemOf<Name extends PagedName> = OutputOf<Name> extends Page<infer Item> ? Item : never;

/** A step is missing when there is no such page. */
export type Paging = { page: number; previous?: () => void; next?: () => void };

const fillBudgetMs = 500;
/** The address must stay short. Further back than this, Previous leads to the first page. */
const mostCursors = 100;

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

/** One live page of a list, the first unless `input` has a cursor. */
export function usePage<Name extends PagedName>(
  name: Name,
  input: Omit<InputOf<Name>, 'limit'>,
  limit: number,
): UseQueryResult<Page<ItemOf<Name>>> {
  return useQuery({
    queryKey: [name, input, limit],
    queryFn: ({ signal }) => readPage(name, input, limit, signal),
    placeholderData: keepPreviousData,
  });
}

/** A page's main list. Its page number and the cursors that led there are in the URL, so Back and a reload keep them. */
export function usePagedRead<Name extends PagedName>(
  name: Name,
  filter: Omit<InputOf<Name>, 'limit' | 'cursor'>,
  limit = 50,
): { query: UseQueryResult<Page<ItemOf<Name>>>; paging: Paging } {
  const [url, setUrl] = useUrlState({ page: 'text' });
  const [number, ...cursors] = url.page?.split('.') ?? [];
  const page = cursors.length > 0 ? Math.max(Number(number) || 0, cursors.length + 1) : 1;
  const query = usePage(name, { ...filter, cursor: cursors.at(-1) } as Omit<InputOf<Name>, 'limit'>, limit);

  function goTo(to: number, trail: string[]): void {
    if (!query.isPlaceholderData)
      setUrl({ page: trail.length > 0 ? [to, ...trail.slice(-mostCursors)].join('.') : '' });
  }

  const nextCursor = query.data?.nextCursor;
  const previous = page > 1 ? () => goTo(page - 1, cursors.slice(0, -1)) : undefined;
  const next = nextCursor ? () => goTo(page + 1, [...cursors, nextCursor]) : undefined;
  // An emptied last page would look like an empty list.
  useEffect(() => {
    if (query.data?.items.length === 0) previous?.();
  });
  return { query, paging: { page, previous, next } };
}
