import type { ReactNode } from 'react';
import { requireLogin } from '@/app/call-operation';
import { titled } from '@/app/page-title';
import { PartnerReport } from '@/components/reports/partner-report';

export const generateMetadata = titled(({ reports }) => reports.title);

export default async function Page(): Promise<ReactNode> {
  await requireLogin('/reports');
  return <PartnerReport />;
}
