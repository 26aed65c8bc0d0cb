import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { callOperation, currentCaller } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { LoginForm } from '@/components/access/login-form';
import { ownPath } from '@/components/access/own-path';
import { SetupNeeded } from '@/components/access/setup-form';

export const generateMetadata = titled(({ shell }) => shell.login.submit);

export default async function Page({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown }>;
}): Promise<ReactNode> {
  // Logging in sets a cookie, which renders this page again: so this is also what follows a login.
  if ((await currentCaller()).actor) redirect(ownPath((await searchParams).next));
  const state = await callOperation('getSetupState', {});
  return state.ok && state.value.needsFirstAdmin ? <SetupNeeded /> : <LoginForm />;
}
