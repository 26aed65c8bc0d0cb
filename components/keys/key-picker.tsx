'use client';

import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useHasRole } from '@/components/data/current-user';
import { useRead } from '@/components/data/use-read';
import { Badge } from '@/components/ui/badge';
import { IconButton } from '@/components/ui/button';
import { Select } from '@/components/ui/select';
import { type KeyNeed, misfitOf } from '@/lib/model/key';
import { AddKeyButtons } from './add-key-buttons';
import { ExpiryBadge } from './key-expiry';

const mostChoices = 1000;

/** An array holds several keys, in order. Otherwise it is one key, or none. */
type Chosen = string[] | string | null;

function ChosenKey({ id, onRemove }: { id: string; onRemove(): void }): ReactNode {
  const t = useTranslations('keys');
  const { data: key, isError } = useRead('getKey', { id });
  return (
    <li className="flex items-center gap-2 rounded-md border bg-canvas py-1 pr-0.5 pl-2.5">
      <div className="wrap-anywhere min-w-0 flex-1">
        <span className="mr-2 font-medium">{key?.name}</span>
        {key ? <ExpiryBadge expiresAt={key.expiresAt} /> : isError && <Badge tone="danger">{t('absent')}</Badge>}
        <code className="block text-muted text-xs">{key?.fingerprint ?? id}</code>
      </div>
      <IconButton label={t('remove', { name: key?.name ?? id })} icon={X} onClick={onRemove} />
    </li>
  );
}

/** Chooses among the keys that fit a setting, and can add one without leaving the form. */
export function KeyPicker({
  need,
  value,
  onChange,
}: {
  need: KeyNeed;
  value: Chosen;
  onChange(value: Chosen): void;
}): ReactNode {
  const t = useTranslations('keys');
  const mayOperate = useHasRole('operator');
  const keys = useRead('listKeys', { kind: need.kind, limit: mostChoices }).data?.items ?? [];
  const isList = Array.isArray(value);
  const ids = [value || []].flat();
  const add = (id: string): void => onChange(isList ? [...new Set([...ids, id])] : id);
  const remove = (id: string): void => onChange(isList ? ids.filter((other) => other !== id) : null);
  const choices = keys.filter((key) => !misfitOf(key, need) && !ids.includes(key.id));
  return (
    <>
      {ids.length > 0 && (
        <ul className="space-y-1.5">
          {ids.map((id) => (
            <ChosenKey key={id} id={id} onRemove={() => remove(id)} />
          ))}
        </ul>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <Select className="min-w-0 flex-1 basis-48" value="" onChange={({ target }) => add(target.value)}>
          <option value="">{t(ids.length === 0 ? 'choose' : isList ? 'chooseMore' : 'chooseOther')}</option>
          {choices.map(({ id, name, fingerprint }) => (
            <option key={id} value={id}>{`${name} (…${fingerprint.slice(-9).trim()})`}</option>
          ))}
        </Select>
        {mayOperate && <AddKeyButtons need={need} onAdded={({ id }) => add(id)} />}
      </div>
    </>
  );
}
