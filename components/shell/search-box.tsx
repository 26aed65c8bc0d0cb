import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Dialog } from '@/components/ui/dialog';
import { SearchResults } from './search-results';

export function SearchBox(): ReactNode {
  const t = useTranslations('shell.search');
  const [isOpen, setIsOpen] = useState(false);
  const [shortcut, setShortcut] = useState('');

  useEffect(() => {
    setShortcut(/Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘ K' : 'Ctrl K');
    function onKey(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'k') return;
      event.preventDefault();
      setIsOpen(true);
    }
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);

  return (
    <>
      <button
        type="button"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setIsOpen(true)}
        className="flex h-8 items-center gap-2.5 rounded-md px-2 text-muted hover:bg-subtle hover:text-ink lg:mt-1 lg:border lg:bg-canvas"
      >
        <Search />
        <span className="max-lg:sr-only">{t('open')}</span>
        <kbd aria-hidden className="ml-auto font-sans text-xs max-lg:hidden">
          {shortcut}
        </kbd>
      </button>
      <Dialog open={isOpen} onOpenChange={setIsOpen} title={t('open')}>
        <SearchResults onLeave={() => setIsOpen(false)} />
      </Dialog>
    </>
  );
}
