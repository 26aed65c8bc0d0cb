import { Cable } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { SearchInput } from '@/components/ui/search-input';

/** Typed, with suggestions: there can be thousands of ports, and a deleted one still has its log. */
export function PortFilter({ value, onChange }: { value: string | undefined; onChange(id: string): void }): ReactNode {
  const t = useTranslations('activity');
  const listId = useId();
  const ports = useRead('listPorts', { search: value, limit: 20 }, { keepPrevious: true }).data?.items;
  return (
    <>
      <SearchInput
        label={t('portFilter')}
        icon={Cable}
        list={listId}
        value={value}
        onChange={onChange}
        className="w-36"
      />
      <datalist id={listId}>
        {ports?.map(({ id }) => (
          <option key={id} value={id} />
        ))}
      </datalist>
    </>
  );
}
