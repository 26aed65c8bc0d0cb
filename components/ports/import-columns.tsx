'use client';

import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/select';
import type { OutputOf } from '@/lib/model/contract';
import { importColumns } from '@/lib/model/import-fields';
import { useFieldWords } from './form/use-field-words';

export type Column = NonNullable<OutputOf<'importPorts'>['columns']>[number];

export const isUndecided = ({ heading, field }: Column): boolean => heading !== '' && field === null;

const unchosen = '?';

/** Which field each column of a spreadsheet is read as. Folded away when every heading was understood. */
export function ImportColumns({
  columns,
  onChange,
}: {
  columns: Column[];
  onChange(columns: Column[]): void;
}): ReactNode {
  const t = useTranslations('portImport');
  const words = useFieldWords();
  const undecided = columns.filter(isUndecided).length;
  const [startsOpen] = useState(undecided > 0);
  const names = new Set([...importColumns().map(({ name }) => name), ...columns.flatMap(({ field }) => field || [])]);
  const options = [...names].map((name) => (
    <option key={name} value={name}>
      {words.label(name) === name ? name : `${words.label(name)} (${name})`}
    </option>
  ));
  const read = columns.filter(({ field }) => field).length;
  return (
    <details open={startsOpen} className="rounded-lg border">
      <summary className="cursor-pointer px-3 py-2 font-medium">
        {t('columns', { read, ignored: columns.filter(({ field }) => field === '').length })}
      </summary>
      <div className="grid max-h-[35vh] gap-3 overflow-y-auto border-t p-3 sm:grid-cols-3">
        {columns
          .map((column, index) => ({ ...column, number: index + 1 }))
          .map(({ heading, field, number }) => (
            <Field key={number} label={heading || t('unnamed', { number })} className="wrap-anywhere">
              <Select
                value={field ?? unchosen}
                aria-invalid={isUndecided({ heading, field })}
                onChange={({ target }) => onChange(columns.with(number - 1, { heading, field: target.value }))}
              >
                <option value={unchosen} disabled>
                  {t('choose')}
                </option>
                <option value="">{t('ignore')}</option>
                {options}
              </Select>
            </Field>
          ))}
      </div>
      {undecided > 0 && (
        <div className="flex flex-wrap items-center justify-between gap-2 border-t px-3 py-2">
          <p role="status" className="text-warning">
            {t('undecided', { count: undecided })}
          </p>
          <Button
            size="sm"
            onClick={() => onChange(columns.map((column) => (isUndecided(column) ? { ...column, field: '' } : column)))}
          >
            {t('ignoreRest')}
          </Button>
        </div>
      )}
    </details>
  );
}
