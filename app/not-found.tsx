import type { ReactNode } from 'react';
import { NotFound } from '@/components/shell/dead-ends';
import ConsoleLayout from './(console)/layout';

export default function Page(): ReactNode {
  return (
    <ConsoleLayout>
      <NotFound />
    </ConsoleLayout>
  );
}
