'use client';

import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import { useFieldControl } from './field';

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input spellCheck={false} {...useFieldControl()} className={clsx('control h-8', className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return (
    <textarea
      rows={3}
      spellCheck={false}
      {...useFieldControl()}
      className={clsx('control py-1.5', className)}
      {...props}
    />
  );
}
