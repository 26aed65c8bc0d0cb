import { Command } from 'cmdk';
import { Cable, CirclePause, File, type LucideIcon } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { usePagedRead } from '@/components/data/use-paged-read';
import { useRead } from '@/components/data/use-read';
import { mayLeave } from '@/components/data/use-unsaved-guard';
import { Badge } from '@/components/ui/badge';
import { portPath } from '@/components/ui/port-link';
import { useWords } from '@/components/ui/use-words';
import { sections } from './navigation';

const hitsPerKind = 6;

type Hit = { href: string; icon: LucideIcon; name: string; detail?: string; isPaused?: boolean };

function useHits(search: string): { groups: { heading: string; hits: Hit[] }[]; isSearching: boolean } {
  const t = useTranslations('shell');
  const { time } = useWords();
  const filter = { search: search || undefined };
  const ports = usePagedRead('listPorts', filter, hitsPerKind).query;
  const files = usePagedRead('listFiles', filter, hitsPerKind).query;
  // Hits for earlier text stay only if they still fit, so that Enter never opens the wrong one.
  const fits = ({ name }: Hit): boolean => name.toLowerCase().includes(search.toLowerCase());
  const listed = ports.data?.items ?? [];
  // The port of exactly that name comes first, even when newer ones fill the list.
  const listedExact = listed.find(({ id }) => id === search);
  const mayBeUnlisted = search !== '' && !listedExact && !ports.isPlaceholderData && Boolean(ports.data?.nextCursor);
  const unlistedExact = useRead('getPort', { id: search }, { enabled: mayBeUnlisted }).data;
  const exact = listedExact ?? (mayBeUnlisted ? unlistedExact : undefined);
  const portHits = (exact ? [exact, ...listed.filter((port) => port !== exact)] : listed).map(
    ({ id, host, status }): Hit => ({
      href: portPath(id),
      icon: Cable,
      name: id,
      detail: host,
      isPaused: status.state === 'paused',
    }),
  );
  const fileHits = (files.data?.items ?? []).map(
    ({ id, name, portId, createdAt }): Hit => ({
      href: `/files/${id}`,
      icon: File,
      name,
      detail: `${portId} · ${time(createdAt, 'minutes')}`,
    }),
  );
  const pageHits = sections.map(({ name, href, icon }): Hit => ({ href, icon, name: t(`nav.${name}`) }));
  const groups = [
    { heading: t('nav.ports'), hits: ports.isPlaceholderData ? portHits.filter(fits) : portHits },
    { heading: t('nav.files'), hits: files.isPlaceholderData ? fileHits.filter(fits) : fileHits },
    { heading: t('search.pages'), hits: pageHits.filter(fits) },
  ];
  return { groups: groups.filter(({ hits }) => hits.length > 0), isSearching: ports.isFetching || files.isFetching };
}

export function SearchResults({ onLeave }: { onLeave(): void }): ReactNode {
  const t = useTranslations('shell.search');
  const router = useRouter();
  const [text, setText] = useState('');
  const [picked, setPicked] = useState({ href: '', belowFirst: '' });
  const { groups, isSearching } = useHits(text.trim());
  const hrefs = groups.flatMap(({ hits }) => hits.map(({ href }) => href));

  const [first = ''] = hrefs;

  function go(href: string): void {
    if (!mayLeave()) return;
    onLeave();
    router.push(href);
  }

  return (
    <Command
      label={t('placeholder')}
      loop
      vimBindings={false}
      shouldFilter={false}
      value={picked.belowFirst === first && hrefs.includes(picked.href) ? picked.href : first}
      onValueChange={(href) => setPicked({ href, belowFirst: first })}
    >
      <Command.Input
        value={text}
        onValueChange={setText}
        maxLength={300}
        placeholder={t('placeholder')}
        className="control h-9"
      />
      <Command.List label={t('results')} className="-mx-1 mt-1">
        {groups.map(({ heading, hits }) => (
          <Command.Group
            key={heading}
            heading={<p className="px-2 pt-3 pb-1 font-medium text-muted text-xs">{heading}</p>}
          >
            {hits.map(({ href, icon: Icon, name, detail, isPaused }) => (
              <Command.Item
                key={href}
                value={href}
                onSelect={() => go(href)}
                className="flex h-8 cursor-pointer items-center gap-2.5 rounded-md px-2 data-[selected=true]:bg-accent-soft"
              >
                <Icon className="text-muted" />
                <span className="truncate font-medium">{name}</span>
                {isPaused && (
                  <Badge tone="danger" icon={CirclePause}>
                    {t('paused')}
                  </Badge>
                )}
                <span className="min-w-0 flex-1 truncate text-right text-muted text-xs">{detail}</span>
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
      {groups.length === 0 && (
        <p role="status" className="py-8 text-center text-muted">
          {t(isSearching ? 'searching' : 'nothing')}
        </p>
      )}
    </Command>
  );
}
