import type { InputOf, OutputOf, ReadName } from '@/lib/model/contract';
import type { Failure, Result } from '@/lib/model/problem';
import { setLoggedOut } from './session';

/** The server answered, and refused. Any other error of a read means that it could not be reached. */
export class ReadRefused extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

let lastAction: Promise<unknown> = Promise.resolve();

/** A new password ends the session a moment before its answer brings the next one. Reads in that gap try again. */
export function whileSessionMayChange<Answer>(action: Promise<Answer>): Promise<Answer> {
  lastAction = action.catch(() => {});
  return action;
}

/** Also notes whether the session has ended. */
export async function fetchLoggedIn(url: string, init?: RequestInit): Promise<Response> {
  let response = await fetch(url, init);
  if (response.status === 401) response = await lastAction.then(() => fetch(url, init));
  setLoggedOut(response.status === 401);
  return response;
}

function inputQuery(input: unknown): string {
  return `?input=${encodeURIComponent(JSON.stringify(input))}`;
}

export async function read<Name extends ReadName>(
  name: Name,
  input: InputOf<Name>,
  signal?: AbortSignal,
): Promise<OutputOf<Name>> {
  const response = await fetchLoggedIn(`/api/console/read/${name}${inputQuery(input)}`, { signal });
  const result: Result<OutputOf<Name>> = await response.json();
  if (!result.ok) throw new ReadRefused(result.error);
  return result.value;
}

export function downloadUrl<Name extends Extract<ReadName, `export${string}` | `download${string}`>>(
  name: Name,
  input: InputOf<Name>,
): string {
  return `/api/console/export/${name}${inputQuery(input)}`;
}
