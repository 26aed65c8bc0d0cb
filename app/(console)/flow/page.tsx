import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { FlowMap } from '@/components/routes/flow-map';

export const generateMetadata = titled(({ routes }) => routes.map.title);

export default async function Page(): Promise<ReactNode> {
  await requireLogin('/flow');
  return <FlowMap />;
}
