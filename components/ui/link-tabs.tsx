'use client';

import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';

/** A tab is current when its `href` is the page's path, unless `isCurrent` says otherwise. */
type Tab = { href: string; label: ReactNode; isCurrent?: boolean };

/** They wrap on a phone, so that none is out of sight. */
export function LinkTabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  const pathname = usePathname();
  return (
    <nav aria-label={label} className="flex flex-wrap gap-x-1 shadow-[inset_0_-1px_var(--color-line)]">
      {tabs.map(({ href, label: name, isCurrent = href === pathname }) => (
        <Link
          key={href}
          href={href}
          aria-current={isCurrent ? 'page' : undefined}
          className="flex h-10 items-center gap-1.5 whitespace-nowrap border-transparent border-b-2 px-3 font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
        >
          {name}
        </Link>
      ))}
    </nav>
  );
}
