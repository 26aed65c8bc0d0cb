import { cookies, headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { cache } from 'react';
import { loginPath } from '@/components/access/own-path';
import type { Actor } from '@/lib/model/actor';
import type { Caller, InputOf, OperationName, OutputOf } from '@/lib/model/contract';
import type { Result } from '@/lib/model/problem';
import { type Seam, seamHolder } from '@/lib/model/seam';

/** What a server action answers with. */
export type Answer<Name extends OperationName> = Promise<Result<OutputOf<Name>>>;

function seam(): Seam {
  if (!seamHolder.breakwater) throw new Error('The console runs only inside `breakwater serve`.');
  return seamHolder.breakwater;
}

export const sessionCookie = (): string => seam().sessionCookie;

export const currentCaller = cache(async (): Promise<Caller> => {
  // Reading the request first is what keeps Next from rendering a page at build time, when there is no server.
  const requestHeaders = new Headers([...(await headers())]);
  // Unlike the header, this holds a cookie that an action has just set, which the page rendered after it must see.
  requestHeaders.set('cookie', (await cookies()).toString());
  return seam().callerOf(requestHeaders);
});

export async function callOperation<Name extends OperationName>(name: Name, input: InputOf<Name>): Answer<Name> {
  const caller = await currentCaller();
  return seam().call(name, caller, input);
}

/** Every page calls this, since a layout is not rendered again on navigation. The login leads back to `returnTo`. */
export async function requireLogin(returnTo = '/'): Promise<Actor> {
  const { actor } = await currentCaller();
  return actor ?? redirect(loginPath(returnTo));
}
