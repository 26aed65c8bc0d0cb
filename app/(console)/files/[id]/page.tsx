import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { FilePage } from '@/components/files/file-page';

export const generateMetadata = titled(({ files }) => files.page.title);

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  await requireLogin(`/files/${id}`);
  return <FilePage id={id} />;
}
