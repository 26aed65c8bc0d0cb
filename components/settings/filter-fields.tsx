import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Checkbox } from '@/components/ui/checkbox';
import { Field } from '@/components/ui/field';
import { Textarea } from '@/components/ui/input';
import { alertEvents, keyOfEvent } from '@/lib/model/alert';
import type { ChannelFilter } from '@/lib/model/contract/alerts';
import { priorities } from '@/lib/model/partner';

export function filterOf(text: (name: string) => string): ChannelFilter {
  return {
    partners: text('partners')
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean),
    priorities: priorities.filter((priority) => text(priority)),
    events: alertEvents.filter((event) => text(event)),
  };
}

/** The filter in one line, which is empty if it lets everything through. */
export function useFilterText(): (filter: ChannelFilter) => string {
  const t = useTranslations('channelFilter');
  return ({ partners, priorities, events }) =>
    [
      partners,
      priorities.map((priority) => t(`priority.${priority}`)),
      events.map((event) => t(`event.${keyOfEvent[event]}`)),
    ]
      .filter(({ length }) => length > 0)
      .map((names) => names.join(t('separator')))
      .join(' · ');
}

type ChoicesProps<Name> = { legend: string; names: readonly Name[]; ticked?: Name[]; labelOf(name: Name): string };

function Choices<Name extends string>({ legend, names, ticked = [], labelOf }: ChoicesProps<Name>): ReactNode {
  return (
    <fieldset>
      <legend className="mb-1.5 font-medium">{legend}</legend>
      <div className="grid gap-x-4 gap-y-2 sm:grid-cols-2 [&_label]:font-normal">
        {names.map((name) => (
          <Field key={name} inline label={labelOf(name)}>
            <Checkbox name={name} defaultChecked={ticked.includes(name)} />
          </Field>
        ))}
      </div>
    </fieldset>
  );
}

/** Folded away for a channel that gets everything. */
export function FilterFields({
  filter,
  errors,
}: {
  filter?: ChannelFilter;
  errors: Record<string, string>;
}): ReactNode {
  const t = useTranslations('channelFilter');
  const [isOpen, setIsOpen] = useState(Object.values(filter ?? {}).some(({ length }) => length > 0));
  const error = Object.entries(errors).find(([path]) => path.startsWith('filter.partners'))?.[1];
  return (
    <details open={isOpen || Boolean(error)} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary className="w-fit font-medium">{t('title')}</summary>
      <div className="mt-2 grid gap-4">
        <p className="text-muted text-xs">{t('explanation')}</p>
        <Field label={t('partners')} hint={t('partnersHint')} error={error}>
          <Textarea name="partners" rows={2} defaultValue={filter?.partners.join('\n')} />
        </Field>
        <Choices
          legend={t('priorities')}
          names={priorities}
          ticked={filter?.priorities}
          labelOf={(name) => t(`priority.${name}`)}
        />
        <Choices
          legend={t('events')}
          names={alertEvents}
          ticked={filter?.events}
          labelOf={(name) => t(`event.${keyOfEvent[name]}`)}
        />
      </div>
    </details>
  );
}
