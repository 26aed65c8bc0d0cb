'use client';

import { type ReactNode, useEffect, useId } from 'react';
import { useHasRole } from '@/components/data/current-user';

type FormSectionProps = { title: string; hint: string; id?: string; isLocked?: boolean; children: ReactNode };

export const fieldGrid = 'grid min-w-0 content-start gap-4 sm:grid-cols-2';

/** A titled group of fields, which a viewer can only read. */
export function FormSection({ title, hint, id, isLocked, children }: FormSectionProps): ReactNode {
  const titleId = useId();
  // The section comes after the page does, too late for the browser to follow a link to it.
  useEffect(() => {
    if (id && location.hash === `#${id}`) document.getElementById(id)?.scrollIntoView();
  }, [id]);
  return (
    <div id={id} className="grid scroll-mt-16 gap-x-8 gap-y-3 border-b px-4 py-5 lg:grid-cols-[13rem_minmax(0,44rem)]">
      <div>
        <h2 id={titleId} className="font-semibold">
          {title}
        </h2>
        <p className="mt-0.5 text-muted text-xs">{hint}</p>
      </div>
      <fieldset aria-labelledby={titleId} disabled={!useHasRole('operator') || isLocked} className={fieldGrid}>
        {children}
      </fieldset>
    </div>
  );
}
