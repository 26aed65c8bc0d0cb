import Link from 'next/link';
import type { ReactNode } from 'react';

export function portPath(
  id: string,
  tab: 'transactions' | 'automation' | 'settings' | 'history' | 'links' = 'transactions',
): string {
  return `/ports/${encodeURIComponent(id)}/${tab}`;
}

/** Lists hold many of these, so it fetches nothing before it is clicked. */
export function PortLink({ id }: { id: string }): ReactNode {
  return (
    <Link href={portPath(id)} prefetch={false} title={id} className="link block w-fit max-w-56 truncate">
      {id}
    </Link>
  );
}
