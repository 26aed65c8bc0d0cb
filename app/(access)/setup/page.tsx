import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { callOperation } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { SetupForm, SetupNeeded } from '@/components/access/setup-form';

export const generateMetadata = titled(({ shell }) => shell.setup.title);

export default async function Page({
  searchParams,
}: {
  searchParams: Promise<{ code?: unknown }>;
}): Promise<ReactNode> {
  const state = await callOperation('getSetupState', {});
  if (state.ok && !state.value.needsFirstAdmin) redirect('/');
  const { code } = await searchParams;
  return typeof code === 'string' ? <SetupForm code={code} /> : <SetupNeeded />;
}
