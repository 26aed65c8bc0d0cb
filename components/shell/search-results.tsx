import { Command } from 'cmdk';
import { CirclePause } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { mayLeave } from '@/components/data/use-unsaved-guard';
import { Badge } from '@/components/ui/badge';
import { useHits } from './search-hits';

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
