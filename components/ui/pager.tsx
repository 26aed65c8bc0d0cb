'use client';

import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Paging } from '@/components/data/use-paged-read';
import { Button } from './button';
import { CardFooter } from './card';

/** Goes last in a card, and shows only when there is more than one page. */
export function Pager({ paging: { page, previous, next } }: { paging: Paging }): ReactNode {
  const t = useTranslations('common');
  if (!previous && !next) return null;
  return (
    <CardFooter>
      <span aria-live="polite" className="mr-auto text-muted text-xs">
        {t('page', { page })}
      </span>
      <Button size="sm" icon={ChevronLeft} disabled={!previous} onClick={previous}>
        {t('previous')}
      </Button>
      <Button size="sm" disabled={!next} onClick={next}>
        {t('next')}
        <ChevronRight />
      </Button>
    </CardFooter>
  );
}
