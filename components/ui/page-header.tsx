import { ChevronLeft } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';

type PageHeaderProps = {
  title: ReactNode;
  /** Stands beside the title, as a status does. */
  aside?: ReactNode;
  description?: ReactNode;
  parent?: { href: string; label: string };
  actions?: ReactNode;
};

/** The shell stacks a page's parts with a gap, so none of them needs a margin. */
export function PageHeader({ title, aside, description, parent, actions }: PageHeaderProps): ReactNode {
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-64 space-y-1">
        {parent && (
          <Link href={parent.href} className="-ml-1 flex w-fit items-center text-muted hover:text-ink print:hidden">
            <ChevronLeft />
            {parent.label}
          </Link>
        )}
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <h1 className="wrap-anywhere font-semibold text-xl tracking-tight">{title}</h1>
          {aside}
        </div>
        {description && <div className="wrap-anywhere text-muted">{description}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}
