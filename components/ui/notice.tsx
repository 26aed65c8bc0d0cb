import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { LogInLink } from '@/components/access/log-in-link';
import type { Failure } from '@/lib/model/problem';
import { type Tone, toneClasses, toneIcons } from './tone';

type NoticeProps = Omit<ComponentProps<'div'>, 'title'> & {
  tone?: Tone;
  icon?: LucideIcon;
  title?: ReactNode;
  actions?: ReactNode;
};

export function Notice({
  tone = 'neutral',
  icon,
  title,
  actions,
  className,
  children,
  ...props
}: NoticeProps): ReactNode {
  const Icon = icon ?? toneIcons[tone];
  return (
    <div
      className={clsx('flex flex-wrap items-start gap-2.5 rounded-lg border px-3 py-2.5', toneClasses[tone], className)}
      {...props}
    >
      <Icon className="mt-0.5" />
      <div className="wrap-anywhere min-w-0 flex-1 basis-48 space-y-0.5">
        {title && <p className="font-semibold">{title}</p>}
        {children && <div className="text-ink">{children}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}

/** Stays out of the way while the form shows the errors beside their fields. */
export function FormFailure({ failure }: { failure: Failure | null }): ReactNode {
  return (
    failure && (
      <Notice tone="danger" role="alert" className={clsx(failure.fields && '[form:has([aria-invalid=true])_&]:hidden')}>
        {failure.message} {failure.kind === 'unauthenticated' && <LogInLink />}
      </Notice>
    )
  );
}
