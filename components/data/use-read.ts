import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { InputOf, OutputOf, ReadName } from '@/lib/model/contract';
import { read } from './read';

type ReadOptions = {
  enabled?: boolean;
  /** Shows the last answer while the one for a new input loads. */
  keepPrevious?: boolean;
};

/** Reads an operation, and again whenever a change touches it. The query key is `[name, input]`. */
export function useRead<Name extends ReadName>(
  name: Name,
  input: InputOf<Name>,
  { enabled = true, keepPrevious = false }: ReadOptions = {},
): UseQueryResult<OutputOf<Name>> {
  return useQuery<OutputOf<Name>>({
    queryKey: [name, input],
    queryFn: ({ signal }) => read(name, input, signal),
    enabled,
    placeholderData: keepPrevious ? (keepPreviousData as never) : undefined,
  });
}
