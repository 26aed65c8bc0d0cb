import {
  Cable,
  CirclePause,
  ClipboardList,
  Files,
  KeyRound,
  LayoutDashboard,
  ScrollText,
  Settings,
} from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { Badge } from '@/components/ui/badge';

export const sections = [
  { name: 'dashboard', href: '/', icon: LayoutDashboard },
  { name: 'ports', href: '/ports', icon: Cable },
  { name: 'files', href: '/files', icon: Files },
  { name: 'activity', href: '/activity', icon: ScrollText },
  { name: 'reports', href: '/reports', icon: ClipboardList },
  { name: 'keys', href: '/keys', icon: KeyRound },
  { name: 'settings', href: '/settings', icon: Settings },
] as const;

export function Navigation(): ReactNode {
  const t = useTranslations('shell');
  const current = `/${usePathname().split('/')[1]}`;
  const inBackoff = useRead('getKeyMetrics', {}).data?.ports.inBackoff ?? 0;
  return (
    <nav
      aria-label={t('mainNavigation')}
      className="flex w-full gap-0.5 max-lg:order-last max-lg:mt-1 max-lg:flex-wrap lg:flex-col"
    >
      {sections.map(({ name, href, icon: Icon }) => (
        <Link
          key={name}
          href={href}
          aria-current={href === current ? 'page' : undefined}
          className="flex h-8 items-center gap-2.5 whitespace-nowrap rounded-md px-2 font-medium text-muted hover:bg-subtle hover:text-ink aria-[current]:bg-subtle aria-[current]:text-ink max-sm:flex-auto max-sm:justify-center max-sm:px-1"
        >
          <Icon className="max-sm:hidden" />
          {t(`nav.${name}`)}
          {name === 'ports' && inBackoff > 0 && (
            <Badge
              aria-hidden
              tone="danger"
              icon={CirclePause}
              title={t('inBackoff', { count: inBackoff })}
              className="ml-auto tabular-nums max-sm:hidden"
            >
              {inBackoff}
            </Badge>
          )}
        </Link>
      ))}
    </nav>
  );
}
