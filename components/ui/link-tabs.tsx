'use client';

import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';

/** A tab is current when its `href` is the page's path, unless `isCurrent` says otherwise. */
type Tab = { href: string; label: ReactNode; isCurrent?: boolean };

/** On a phone the current tab may lie past the edge. */
function scrollToTab(tab: HTMLAnchorElement | null): void {
  tab?.parentElement?.scrollTo({ left: tab.offsetLeft - tab.offsetWidth });
}

export function LinkTabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  const pathname = usePathname();
  return (
    <nav aria-label={label} className="flex gap-1 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]">
      {tabs.map(({ href, label: name, isCurrent = href === pathname }) => (
        <Link
          key={href}
          ref={isCurrent ? scrollToTab : undefined}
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
