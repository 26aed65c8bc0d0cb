'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { conflictsOf } from './conflicts';
import { useFieldWords } from './use-field-words';
import { usePortForm } from './use-port-form';

export function ConflictNotice({ onSave, onDiscard }: { onSave(): void; onDiscard(): void }): ReactNode {
  const t = useTranslations('ports.conflict');
  const words = useFieldWords();
  const { base, port, edits } = usePortForm();
  const conflicts = base && port ? conflictsOf(base, port, edits) : [];
  const head = (['field', 'theirs', 'yours'] as const).map((key) => <Th key={key}>{t(key)}</Th>);
  return (
    <Notice tone="warning" role="alert" title={t('title')} className="max-h-[60vh] overflow-y-auto">
      <p>{t('kept')}</p>
      {conflicts.length > 0 && (
        <div className="mt-2 max-w-3xl overflow-clip rounded-md border bg-surface">
          <Table label={t('title')} head={head}>
            {conflicts.map(({ path, theirs, yours }) => (
              <Tr key={path}>
                <Td className="font-medium">{words.label(path)}</Td>
                <Td>{words.newValue(path, theirs)}</Td>
                <Td>
                  {yours ? words.newValue(path, yours.value) : <span className="text-muted">{t('untouched')}</span>}
                </Td>
              </Tr>
            ))}
          </Table>
        </div>
      )}
      <div className="mt-2.5 flex flex-wrap gap-2">
        <Button onClick={onSave}>{t('overwrite')}</Button>
        <Button onClick={onDiscard}>{t('discard')}</Button>
      </div>
    </Notice>
  );
}
