'use client';

import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTimeZone, useTranslations } from 'use-intl';
import { FormSection } from '@/components/ports/form/form-section';
import { usePortForm } from '@/components/ports/form/use-port-form';
import { Button } from '@/components/ui/button';
import type { PortView } from '@/lib/model/contract/port-view';
import { mostDeadlines } from '@/lib/model/deadline';
import { deadlineDirectionsOf } from '@/lib/model/deadline-directions';
import { type DeadlineDraft, DeadlineEditor } from './deadline-editor';
import { firstCron } from './timing-fields';

export function DeadlinesSection({ port }: { port: PortView }): ReactNode {
  const t = useTranslations('deadlines.editor');
  const form = usePortForm();
  const timeZone = useTimeZone() ?? 'UTC';
  const drafts = form.valueOf('deadlines') as DeadlineDraft[];
  const set = (next: DeadlineDraft[]): void => form.set('deadlines', next);
  const directions = deadlineDirectionsOf(port);
  const [direction] = directions;
  if (!direction) return null;
  const fresh = {
    name: '',
    direction,
    cron: firstCron,
    timeZone,
    skipDates: [],
    mask: '',
    atLeast: 1,
    warnSeconds: 3600,
  };
  return (
    <FormSection id="deadlines" title={t('title')} hint={t('hint')}>
      {drafts.map((draft, index) => (
        <DeadlineEditor
          key={index}
          draft={draft}
          label={t('numbered', { number: index + 1 })}
          directions={directions}
          errorOf={(field) => form.errorOf(`deadlines.${index}.${field}`)}
          onChange={(change) => set(drafts.with(index, { ...draft, ...change }))}
          onRemove={() => set(drafts.toSpliced(index, 1))}
        />
      ))}
      {drafts.length < mostDeadlines && (
        <Button icon={Plus} className="col-span-full w-fit" onClick={() => set([...drafts, fresh])}>
          {t('add')}
        </Button>
      )}
    </FormSection>
  );
}
