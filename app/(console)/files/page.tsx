import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { FileSearch } from '@/components/files/file-search';

export const generateMetadata = titled(({ files }) => files.title);

export default async function Page(): Promise<ReactNode> {
  await requireLogin('/files');
  return <FileSearch />;
}
