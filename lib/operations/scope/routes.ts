import { isDeepStrictEqual } from 'node:util';
import { requirePort } from '@/db/ports/load';
import { hasPort } from '@/db/scope/lookups';
import type { Db } from '@/db/store/connection';
import { Problem } from '@/lib/model/problem';
import { destinationsOf, namedDestinations, type Routing } from '@/lib/model/routes';
import type { FieldProblems } from '../validation';
import { maskedAnswer } from './masking';

const routesHidden = { code: 'routes-outside-scope' };

async function visibleDestinations(db: Db, routing: Routing): Promise<{ visible: Set<string>; hasHidden: boolean }> {
  const ids = destinationsOf(routing);
  const visible = new Set<string>();
  for (const id of ids) if (await hasPort(db, id)) visible.add(id);
  return { visible, hasHidden: visible.size < ids.length };
}

/** A copy of such a port would be a new way into the hidden one. */
export async function refuseHiddenDestinations(db: Db, portId: string): Promise<void> {
  const { automation } = (await requirePort(db, portId)).options;
  if ((await visibleDestinations(db, automation)).hasHidden) throw new Problem('forbidden', routesHidden.code);
}

const withoutBlanks = (value: unknown): unknown =>
  JSON.parse(JSON.stringify([value], (_, part) => (part === '' ? undefined : (part ?? undefined))));

/** Routing that leads to a hidden port cannot be changed. Sent back as it was shown, with its masks, it is kept. */
export async function withHiddenRoutingKept(
  db: Db,
  patch: Record<string, unknown> | undefined,
  saved: Routing | undefined,
): Promise<Record<string, unknown> | undefined> {
  if (!db.unscoped || !patch || !saved) return patch;
  const { visible, hasHidden } = await visibleDestinations(db, saved);
  if (!hasHidden) return patch;
  const shown = maskedAnswer(saved, visible);
  for (const name of ['routes', 'forwardTo'] as const) {
    if (patch[name] !== undefined && !isDeepStrictEqual(withoutBlanks(patch[name]), withoutBlanks(shown[name])))
      throw new Problem('forbidden', routesHidden.code, undefined, { [`automation.${name}`]: routesHidden });
  }
  return { ...patch, routes: saved.routes, forwardTo: saved.forwardTo };
}

/** A hidden destination is refused as one that does not exist. Those are left to the check that everyone gets. */
export async function hiddenDestinationProblems(db: Db, routing: Routing, saved?: Routing): Promise<FieldProblems> {
  const earlier = new Set(saved ? destinationsOf(saved) : []);
  const problems: FieldProblems = {};
  for (const [path, id] of namedDestinations(routing)) {
    if (!earlier.has(id) && !(await hasPort(db, id)) && (await hasPort(db.unscoped ?? db, id)))
      problems[path] = { code: 'forward-missing', values: { id } };
  }
  return problems;
}
