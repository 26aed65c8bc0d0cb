import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Tone, toneClasses } from './tone';

type TimelineItemProps = { tone: Tone; icon: LucideIcon; title: ReactNode; when: ReactNode; children?: ReactNode };

/** An item of an `<ol>`, joined to the next by a line. */
export function TimelineItem({ tone, icon: Icon, title, when, children }: TimelineItemProps): ReactNode {
  return (
    <li className="group flex gap-3">
      <div className="flex flex-col items-center">
        <span className={clsx('flex size-6 items-center justify-center rounded-full border', toneClasses[tone])}>
          <Icon className="size-3.5" />
        </span>
        <span className="w-px flex-1 bg-line group-last:hidden" />
      </div>
      <div className="wrap-anywhere min-w-0 flex-1 space-y-0.5 pt-0.5 pb-4">
        <div className="flex flex-wrap items-baseline justify-between gap-x-4">
          <p className="font-medium">{title}</p> <span className="text-muted text-xs">{when}</span>
        </div>
        {children}
      </div>
    </li>
  );
}
