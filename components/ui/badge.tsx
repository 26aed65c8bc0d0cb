import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { type Tone, toneClasses } from './tone';

type BadgeProps = ComponentProps<'span'> & { tone?: Tone; icon?: LucideIcon };

export function Badge({ tone = 'neutral', icon: Icon, className, children, ...props }: BadgeProps): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex min-h-5 items-center gap-1 whitespace-nowrap rounded-md border px-1.5 align-middle font-medium text-xs',
        toneClasses[tone],
        className,
      )}
      {...props}
    >
      {Icon && <Icon className="size-3" />}
      {children}
    </span>
  );
}
