import { ArrowRight, Cable, File, type LucideIcon, ScrollText, Settings } from 'lucide-react';
import { useTranslations } from 'use-intl';
import { logNames } from '@/components/activity/log-names';
import { usePage } from '@/components/data/use-paged-read';
import { useRead } from '@/components/data/use-read';
import { placeOf } from '@/components/ports/place';
import { useSettingsTabs } from '@/components/settings/settings-header';
import { portPath } from '@/components/ui/port-link';
import { useWords } from '@/components/ui/use-words';

import { sections } from './navigation';

const hitsPerKind = 6;

type Hit = { href: string; icon: LucideIcon; name: string; detail?: string; isPaused?: boolean };
type HitGroup = { heading: string; hits: Hit[]; isSearching?: boolean };
type List = { data?: { nextCursor: string | null }; isPlaceholderData: boolean; isFetching: boolean };

function fitting(hits: Hit[], search: string): Hit[] {
  const words = search.toLowerCase().split(/\s+/);
  return hits.filter(({ name, detail = '' }) =>
    words.every((word) => `${name} ${detail}`.toLowerCase().includes(word)),
  );
}

/** Hits for earlier text stay only if they still fit, so that Enter never opens the wrong one. */
function useGroup(kind: 'ports' | 'files', search: string, list: List, hits: Hit[]): HitGroup {
  const t = useTranslations('shell');
  const all = { href: `/${kind}?${new URLSearchParams({ search })}`, icon: ArrowRight, name: t(`search.all.${kind}`) };
  const current = search && list.data?.nextCursor ? [...hits, all] : hits;
  return {
    heading: t(`nav.${kind}`),
    hits: list.isPlaceholderData ? fitting(hits, search) : current,
    isSearching: list.isFetching,
  };
}

function usePortHits(search: string): HitGroup {
  const ports = usePage('listPorts', { search: search || undefined }, hitsPerKind);
  const listed = ports.data?.items ?? [];
  // The port of exactly that name comes first, even when newer ones fill the list.
  const listedExact = listed.find(({ id }) => id === search);
  const mayBeUnlisted = search !== '' && !listedExact && !ports.isPlaceholderData && Boolean(ports.data?.nextCursor);
  const unlistedExact = useRead('getPort', { id: search }, { enabled: mayBeUnlisted }).data;
  const exact = listedExact ?? (mayBeUnlisted ? unlistedExact : undefined);
  const hits = (exact ? [exact, ...listed.filter((port) => port !== exact)] : listed).map((port) => ({
    href: portPath(port.id),
    icon: Cable,
    name: port.id,
    detail: placeOf(port),
    isPaused: port.status.state === 'paused',
  }));
  return useGroup('ports', search, ports, hits);
}

function useFileHits(search: string): HitGroup {
  const { time } = useWords();
  const files = usePage('listFiles', { search: search || undefined }, hitsPerKind);
  const hits = (files.data?.items ?? []).map(({ id, name, portId, createdAt }) => ({
    href: `/files/${id}`,
    icon: File,
    name,
    detail: `${portId} · ${time(createdAt, 'minutes')}`,
  }));
  return useGroup('files', search, files, hits);
}

/** The main pages, and once something is typed, the tabs and sections inside them. */
function usePageHits(search: string): HitGroup {
  const t = useTranslations();
  const main = sections.map(({ name, href, icon }) => ({ href, icon, name: t(`shell.nav.${name}`) }));
  const inSettings = { icon: Settings, detail: t('shell.nav.settings') };
  const inner = [
    ...useSettingsTabs()
      .slice(1)
      .map(({ href, label }) => ({ ...inSettings, href, name: label })),
    ...(['backoffPolicy', 'retention', 'storage', 'network'] as const).map((key) => ({
      ...inSettings,
      href: `/settings#${key}`,
      name: t(`settings.${key}.title`),
    })),
    ...logNames.map((log) => ({
      href: `/activity?log=${log}`,
      icon: ScrollText,
      name: t(`activity.logs.${log}`),
      detail: t('shell.nav.activity'),
    })),
  ];
  return { heading: t('shell.search.pages'), hits: search ? fitting([...main, ...inner], search) : main };
}

export function useHits(search: string): { groups: HitGroup[]; isSearching: boolean } {
  const groups = [usePortHits(search), useFileHits(search), usePageHits(search)];
  return {
    groups: groups.filter(({ hits }) => hits.length > 0),
    isSearching: groups.some(({ isSearching }) => isSearching),
  };
}
