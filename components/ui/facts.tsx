import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

/** Named values in a grid. The caller sets the columns. */
export function Facts({ className, ...props }: ComponentProps<'dl'>): ReactNode {
  return <dl className={clsx('grid gap-x-6 gap-y-3', className)} {...props} />;
}

export function Fact({ label, className, children }: ComponentProps<'div'> & { label: string }): ReactNode {
  return (
    <div className={clsx('min-w-0', className)}>
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="wrap-anywhere mt-0.5">{children}</dd>
    </div>
  );
}
