import { maskFilter } from './file-mask';
import type { Route } from './port';

/** A route's `contains` is looked for in this much of a file. */
export const headBytes = 64 * 1024;

export type Routing = { routes: Route[]; forwardTo: string | null };

/** The start of a file's contents. */
export type Head = { includes(text: string): boolean };

export type RoutedFile = { name: string; folder?: string | null; head: Head };

/** `route` is the position of the route that fitted. A port without routes leaves no file unrouted. */
export type Decision = { route: number | null; to: string[]; isUnrouted: boolean };

function testOf({ mask, contains }: Route): (file: RoutedFile) => boolean {
  const fits = mask ? maskFilter(mask) : () => true;
  return ({ name, folder, head }) =>
    (fits(name) || Boolean(folder && fits(`${folder}/${name}`))) && (!contains || head.includes(contains));
}

/** Makes the function that says where a file goes. The first route that fits wins. */
export function routerOf({ routes, forwardTo }: Routing): (file: RoutedFile) => Decision {
  const tests = routes.map(testOf);
  return (file) => {
    const route = tests.findIndex((fits) => fits(file));
    if (route >= 0) return { route, to: (routes[route] as Route).to, isUnrouted: false };
    return { route: null, to: forwardTo ? [forwardTo] : [], isUnrouted: !forwardTo && routes.length > 0 };
  };
}

export function looksInside({ routes }: Routing): boolean {
  return routes.some(({ contains }) => contains);
}

export function destinationsOf({ routes, forwardTo }: Routing): string[] {
  return [...new Set([...routes.flatMap(({ to }) => to), ...(forwardTo ? [forwardTo] : [])])];
}

/** Each destination, with the path of the field that names it. */
export function namedDestinations({ routes, forwardTo }: Routing): [path: string, id: string][] {
  const named = routes.flatMap(({ to }, index) =>
    to.map((id, place): [string, string] => [`automation.routes.${index}.to.${place}`, id]),
  );
  return forwardTo ? [...named, ['automation.forwardTo', forwardTo]] : named;
}
