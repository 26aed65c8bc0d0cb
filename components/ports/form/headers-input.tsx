'use client';

import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button, IconButton } from '@/components/ui/button';
import { OutsideField } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { isSameValue } from './edits';

type Headers = Record<string, string>;
type Row = { key: number; name: string; text: string };

function headersOf(rows: Row[]): Headers {
  const headers = new Map<string, string>();
  for (const { name, text } of rows) {
    // The server trims names, so a repeated one gets there with a space, and is refused.
    let key = name;
    while (headers.has(key)) key += ' ';
    if (name || text) headers.set(key, text);
  }
  return Object.fromEntries(headers);
}

export function HeadersInput({ value, onChange }: { value: Headers; onChange(headers: Headers): void }): ReactNode {
  const t = useTranslations('ports.headers');
  // Rows may be blank or share a name while they are typed, which the headers cannot.
  const [typed, setTyped] = useState<Row[]>([]);
  const known = isSameValue(headersOf(typed), value)
    ? typed
    : Object.entries(value).map(([name, text], key) => ({ key, name, text }));
  const blank = { key: (known.at(-1)?.key ?? -1) + 1, name: '', text: '' };
  const rows = known.length > 0 ? known : [blank];

  function change(next: Row[]): void {
    setTyped(next);
    onChange(headersOf(next));
  }

  const edit = (row: Row, part: Partial<Row>): void =>
    change(rows.map((other) => (other === row ? { ...row, ...part } : other)));

  return (
    <>
      {rows.map((row, index) => {
        const name = (
          <Input
            aria-label={t('name')}
            placeholder={t('name')}
            autoComplete="off"
            value={row.name}
            onChange={(event) => edit(row, { name: event.target.value })}
          />
        );
        return (
          <div key={row.key} className="flex items-center gap-2">
            {index === 0 ? name : <OutsideField>{name}</OutsideField>}
            <OutsideField>
              <Input
                aria-label={t('value')}
                placeholder={t('value')}
                autoComplete="off"
                value={row.text}
                onChange={(event) => edit(row, { text: event.target.value })}
              />
            </OutsideField>
            <IconButton
              label={t('remove', { name: row.name })}
              icon={X}
              onClick={() => change(rows.filter((other) => other !== row))}
            />
          </div>
        );
      })}
      <Button
        size="sm"
        icon={Plus}
        className="self-start"
        onClick={() => change([...rows, { ...blank, key: blank.key + 1 }])}
      >
        {t('add')}
      </Button>
    </>
  );
}
