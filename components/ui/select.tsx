'use client';

import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useFieldControl } from './field';

/** The browser's own select, which a phone shows as its picker. Its children are `<option>`s. */
export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return (
    <div className={clsx('relative', className)}>
      <select {...useFieldControl()} className="control h-8 appearance-none truncate pr-8" {...props} />
      <ChevronDown className="pointer-events-none absolute top-2 right-2 text-muted" />
    </div>
  );
}
