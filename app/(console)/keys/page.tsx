import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { KeyList } from '@/components/keys/key-list';

export const generateMetadata = titled(({ keys }) => keys.title);

export default async function Page(): Promise<ReactNode> {
  await requireLogin('/keys');
  return <KeyList />;
}
