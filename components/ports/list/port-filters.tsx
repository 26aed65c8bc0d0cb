import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import type { UrlState } from '@/components/data/use-url-state';
import { CardToolbar } from '@/components/ui/card';
import { SearchInput } from '@/components/ui/search-input';
import { Select } from '@/components/ui/select';
import { partnerKeyOf, priorities } from '@/lib/model/partner';
import { portTypeSchema } from '@/lib/model/port-types';

export const filterShape = {
  search: 'text',
  state: ['paused', 'failing', 'incomplete', 'held', 'running', 'idle'],
  type: portTypeSchema.options,
  partner: 'text',
  priority: priorities,
  group: 'text',
} as const;

type FilterName = keyof typeof filterShape;
type PortFiltersProps = {
  filter: UrlState<typeof filterShape>;
  onChange(change: Partial<Record<FilterName, string>>): void;
};

/** Partner and priority are offered once some port uses them. */
export function PortFilters({ filter, onChange }: PortFiltersProps): ReactNode {
  const t = useTranslations();
  const names = useRead('listPartners', {}).data?.items.map(({ name }) => name) ?? [];
  const hasCritical = Boolean(useRead('listPorts', { priority: 'critical', limit: 1 }).data?.items.length);
  const { partner = '' } = filter;
  const chosen = names.find((name) => partnerKeyOf(name) === partnerKeyOf(partner)) ?? partner;
  const partners = [...new Set([...names, chosen])].filter(Boolean);

  function choice<Option extends string>(
    name: FilterName,
    [label, any]: [string, string],
    options: readonly Option[],
    wordsOf: (option: Option) => string,
    value = filter[name] ?? '',
  ): ReactNode {
    return (
      <Select
        aria-label={label}
        className="max-w-56 max-sm:flex-1 max-sm:basis-32"
        value={value}
        onChange={({ target }) => onChange({ [name]: target.value })}
      >
        <option value="">{any}</option>
        {options.map((option) => (
          <option key={option} value={option}>
            {wordsOf(option)}
          </option>
        ))}
      </Select>
    );
  }

  return (
    <CardToolbar>
      <SearchInput
        label={t('ports.list.search')}
        className="w-full sm:w-88"
        value={filter.search}
        onChange={(search) => onChange({ search })}
      />
      {choice('state', [t('ports.list.state'), t('ports.list.anyState')], filterShape.state, (state) =>
        t(`ports.list.states.${state}`),
      )}
      {choice('type', [t('ports.list.type'), t('ports.list.anyType')], filterShape.type, (type) =>
        t(`ports.types.${type}`),
      )}
      {partners.length > 0 &&
        choice('partner', [t('ports.list.partner'), t('portList.anyPartner')], partners, String, chosen)}
      {(hasCritical || filter.priority) &&
        choice('priority', [t('portFields.priority.label'), t('portList.anyPriority')], priorities, (priority) =>
          t(`portFields.priority.options.${priority}`),
        )}
    </CardToolbar>
  );
}
