import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { callOperation, currentCaller } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { LoginForm } from '@/components/access/login-form';
import { ownPath } from '@/components/access/own-path';
import { SetupNeeded } from '@/components/access/setup-form';
import { ssoFailures } from '@/lib/model/contract/single-sign-on';

export const generateMetadata = titled(({ shell }) => shell.login.submit);

export default async function Page({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown; failure?: unknown }>;
}): Promise<ReactNode> {
  const { next, failure } = await searchParams;
  // Logging in sets a cookie, which renders this page again: so this is also what follows a login.
  if ((await currentCaller()).actor) redirect(ownPath(next));
  const state = await callOperation('getSetupState', {});
  if (state.ok && state.value.needsFirstAdmin) return <SetupNeeded />;
  const methods = await callOperation('getLoginMethods', {});
  const { allowsPasswords, ssoUrl } = methods.ok ? methods.value : { allowsPasswords: true, ssoUrl: null };
  return (
    <LoginForm
      allowsPasswords={allowsPasswords}
      ssoUrl={ssoUrl && `${ssoUrl}?next=${encodeURIComponent(ownPath(next))}`}
      ssoFailure={ssoFailures.find((known) => known === failure)}
    />
  );
}
