import { X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';

type NameListFieldProps = {
  of: 'ports' | 'partners';
  /** The last is the text in the box, so that it counts without being confirmed. */
  names: string[];
  hint?: string;
  error?: string;
  onChange(names: string[]): void;
};

/** Several ports or partners, with suggestions as they are typed: there may be too many for a list. */
export function NameListField({ of, names, hint, error, onChange }: NameListFieldProps): ReactNode {
  const t = useTranslations('settings.access.scope');
  const listId = useId();
  const [isUsed, setIsUsed] = useState(false);
  const [chosen, typed] = [names.slice(0, -1), names.at(-1) ?? ''];
  const { data } = useRead('listPorts', { search: typed, limit: 50 }, { enabled: isUsed, keepPrevious: true });
  const suggestions = new Set(data?.items.map(({ id, partner }) => (of === 'ports' ? id : partner)));

  function set(added: string[], text: string): void {
    onChange([...new Set([...chosen, ...added.map((name) => name.trim()).filter(Boolean)]), text]);
  }

  function type(text: string): void {
    // A port's id has no separator in it, so a typed or pasted list can be split. A partner's name may have one.
    const parts = of === 'ports' ? text.split(/[\s,;，、；]+/) : [text];
    set(parts.slice(0, -1), parts.at(-1) ?? '');
  }

  return (
    <Field label={t(of)} hint={hint} error={error}>
      {chosen.length > 0 && (
        <ul className="flex flex-wrap gap-1">
          {chosen.map((name) => (
            <li key={name} className="flex min-w-0 items-center rounded-md border bg-subtle pl-2 text-xs">
              <span className="wrap-anywhere">{name}</span>
              <button
                type="button"
                aria-label={t('remove', { name })}
                className="flex size-6 shrink-0 items-center justify-center rounded-md text-muted hover:text-ink"
                onClick={() => onChange([...chosen.filter((other) => other !== name), typed])}
              >
                <X className="size-3" />
              </button>
            </li>
          ))}
        </ul>
      )}
      <Input
        list={listId}
        autoComplete="off"
        placeholder={t('typeToAdd')}
        value={typed}
        onFocus={() => setIsUsed(true)}
        onChange={(event) => type(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.nativeEvent.isComposing || !typed.trim()) return;
          event.preventDefault();
          set([typed], '');
        }}
      />
      <datalist id={listId}>
        {[...suggestions].map((name) => name && !chosen.includes(name) && <option key={name} value={name} />)}
      </datalist>
    </Field>
  );
}
