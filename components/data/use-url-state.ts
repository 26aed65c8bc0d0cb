import { useSearchParams } from 'next/navigation';

/** For each parameter, the values that it may take, or `text` for any. */
type UrlShape = Record<string, readonly string[] | 'text'>;

export type UrlState<Shape extends UrlShape> = {
  [Key in keyof Shape]?: Shape[Key] extends readonly (infer Choice)[] ? Choice : string;
};

/** Filters that live in the URL. An empty or unknown value reads as undefined; setting one asks nothing of the server. */
export function useUrlState<const Shape extends UrlShape>(
  shape: Shape,
): [UrlState<Shape>, (patch: { [Key in keyof Shape]?: string | undefined }) => void] {
  const params = useSearchParams();
  const state = Object.fromEntries(
    Object.entries(shape).flatMap(([key, choices]) => {
      const value = params.get(key);
      return value && (choices === 'text' || choices.includes(value)) ? [[key, value]] : [];
    }),
  );

  function update(patch: Record<string, string | undefined>): void {
    const url = new URL(location.href);
    // Any other filter has other pages.
    url.searchParams.delete('page');
    for (const [key, value] of Object.entries(patch)) {
      if (value) url.searchParams.set(key, value);
      else url.searchParams.delete(key);
    }
    history.replaceState(null, '', url);
  }

  return [state as UrlState<Shape>, update];
}
