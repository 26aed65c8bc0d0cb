'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { PortView } from '@/lib/model/contract/port-view';
import { isSameValue, valueAt } from './edits';
import { settingFieldsOf, withVariants } from './setting-fields';
import { useFieldWords } from './use-field-words';
import { usePortForm } from './use-port-form';

/** The fields that differ between two saves. Secrets are not among them, since they never read back. */
function changedPaths(before: PortView, after: PortView): string[] {
  const settings = withVariants(settingFieldsOf(after.type)).map(({ kind, path }) =>
    kind === 'variant' ? `${path}.type` : path,
  );
  const options = (['automation', 'backoffPolicy', 'alertLimits'] as const).flatMap((part) =>
    Object.keys({ ...before[part], ...after[part] }).map((name) => `${part}.${name}`),
  );
  return [...new Set([...settings, ...options, 'description', 'contact'])].filter(
    (path) => !isSameValue(valueAt(before, path), valueAt(after, path)),
  );
}

export function ConflictNotice({ onSave, onDiscard }: { onSave(): void; onDiscard(): void }): ReactNode {
  const t = useTranslations('ports.conflict');
  const words = useFieldWords();
  const { base, port, edits } = usePortForm();
  const paths = base && port ? changedPaths(base, port) : [];
  const head = (['field', 'theirs', 'yours'] as const).map((key) => <Th key={key}>{t(key)}</Th>);
  return (
    <Notice tone="warning" role="alert" title={t('title')} className="max-h-[60vh] overflow-y-auto">
      <p>{t('kept')}</p>
      {paths.length > 0 && (
        <div className="mt-2 max-w-3xl overflow-clip rounded-md border bg-surface">
          <Table label={t('title')} head={head}>
            {paths.map((path) => (
              <Tr key={path}>
                <Td className="font-medium">{words.label(path)}</Td>
                <Td>{words.value(path, valueAt(port, path))}</Td>
                <Td>
                  {path in edits ? (
                    words.value(path, edits[path])
                  ) : (
                    <span className="text-muted">{t('untouched')}</span>
                  )}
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
