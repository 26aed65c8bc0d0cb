import type { InputOf, OutputOf, ReadName } from '@/lib/model/contract';
import type { Failure, Result } from '@/lib/model/problem';

/** The server answered, and refused. Any other error of a read means that it could not be reached. */
export class ReadRefused extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export function goToLogin(): void {
  location.assign(`/login?next=${encodeURIComponent(location.pathname + location.search)}`);
}

function inputQuery(input: unknown): string {
  return `?input=${encodeURIComponent(JSON.stringify(input))}`;
}

export async function read<Name extends ReadName>(
  name: Name,
  input: InputOf<Name>,
  signal?: AbortSignal,
): Promise<OutputOf<Name>> {
  const response = await fetch(`/api/console/read/${name}${inputQuery(input)}`, { signal });
  if (response.status === 401) goToLogin();
  const result: Result<OutputOf<Name>> = await response.json();
  if (!result.ok) throw new ReadRefused(result.error);
  return result.value;
}

export function csvUrl<Name extends Extract<ReadName, `export${string}Log`>>(name: Name, input: InputOf<Name>): string {
  return `/api/console/export/${name}${inputQuery(input)}`;
}
