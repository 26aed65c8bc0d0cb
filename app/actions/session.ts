'use server';

import { cookies, headers } from 'next/headers';
import { type Answer, callOperation, sessionCookie } from '@/app/call-operation';
import type { InputOf } from '@/lib/model/contract';
import type { Result } from '@/lib/model/problem';

const browserCookie = (): string => sessionCookie().replace('session', 'browser');
const browserCookieSeconds = 400 * 86_400;

/** The secret goes into a cookie that scripts cannot read, and is left out of the answer. */
async function keepSession(answer: Answer<'logIn' | 'changeOwnPassword'>): Promise<Result<null>> {
  const result = await answer;
  if (!result.ok) return result;
  const [request, jar] = [await headers(), await cookies()];
  const secure = [request.get('origin'), request.get('x-forwarded-proto')].some((value) => value?.startsWith('https'));
  const options = { httpOnly: true, sameSite: 'lax', secure } as const;
  jar.set(sessionCookie(), result.value.secret, { ...options, expires: new Date(result.value.expiresAt) });
  if ('browser' in result.value)
    jar.set(browserCookie(), result.value.browser, { ...options, maxAge: browserCookieSeconds });
  return { ok: true, value: null };
}

export async function logIn(input: InputOf<'logIn'>): Promise<Result<null>> {
  return keepSession(callOperation('logIn', { ...input, browser: (await cookies()).get(browserCookie())?.value }));
}

export async function createFirstAdmin(input: InputOf<'createFirstAdmin'>): Promise<Result<null>> {
  return keepSession(callOperation('createFirstAdmin', input));
}

export async function changeOwnPassword(input: InputOf<'changeOwnPassword'>): Promise<Result<null>> {
  return keepSession(callOperation('changeOwnPassword', input));
}

export async function logOut(): Answer<'logOut'> {
  const jar = await cookies();
  const result = await callOperation('logOut', { secret: jar.get(sessionCookie())?.value ?? '' });
  if (result.ok) jar.delete(sessionCookie());
  return result;
}
