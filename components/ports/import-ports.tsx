'use client';

import { Download, FileUp, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useMessages, useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { FileButton } from '@/components/ui/file-button';
import { FormFailure, Notice } from '@/components/ui/notice';
import { saveAs } from '@/components/ui/save-as';
import { Select } from '@/components/ui/select';
import { useWords } from '@/components/ui/use-words';
import { importTemplate, importTemplateName } from '@/lib/model/import-template';
import { limits } from '@/lib/model/limits';
import { ImportColumns } from './import-columns';
import { ImportPreview, isChanged } from './import-preview';
import { ImportResult } from './import-result';
import { useImport } from './use-import';

export function ImportPorts(): ReactNode {
  const t = useTranslations('ports.import');
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button icon={Upload} onClick={() => setIsOpen(true)}>
        {t('open')}
      </Button>
      <Dialog
        holdsInput
        size="lg"
        open={isOpen}
        onOpenChange={setIsOpen}
        title={t('title')}
        description={t('explanation')}
      >
        <ImportSteps onClose={() => setIsOpen(false)} />
      </Dialog>
    </>
  );
}

function ImportSteps({ onClose }: { onClose(): void }): ReactNode {
  const t = useTranslations('ports.import');
  const csv = useTranslations('portImport');
  const common = useTranslations('common');
  const { encodings } = useMessages().portImport;
  const { bytes } = useWords();
  const [file, setFile] = useState<File>();
  const [encoding, setEncoding] = useState('utf-8');
  const [holdChoice, setHoldChoice] = useState<boolean>();
  const { source, outcome, failure, isOutdated, isPending, open, mapColumns, apply } = useImport();
  const isCsv = source?.format === 'csv';
  // An export restores ports that have run before. A spreadsheet's have never been tried.
  const hold = holdChoice ?? isCsv;

  function read(chosen: File | undefined, chosenEncoding: string): void {
    if (!chosen) return;
    setFile(chosen);
    setEncoding(chosenEncoding);
    void open(chosen, chosenEncoding);
  }

  if (outcome?.applied) return <ImportResult ports={outcome.ports} isHeld={hold} onClose={onClose} />;
  const isBlocked = outcome?.ports.some(({ action }) => action === 'invalid');
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <FileButton
          icon={FileUp}
          accept=".csv,.tsv,.json,.txt"
          isPending={isPending && !outcome}
          onFiles={([chosen]) => read(chosen, chosen?.name === file?.name ? encoding : 'utf-8')}
        >
          {t('file')}
        </FileButton>
        <span className="min-w-0 flex-1 truncate text-muted">{file?.name}</span>
        {(isCsv || encoding !== 'utf-8') && (
          <Select
            aria-label={csv('encoding')}
            title={csv('encoding')}
            value={encoding}
            onChange={({ target }) => read(file, target.value)}
          >
            {Object.entries(encodings).map(([name, label]) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </Select>
        )}
        <Button icon={Download} onClick={() => saveAs(importTemplateName, importTemplate(), 'text/csv')}>
          {csv('template')}
        </Button>
      </div>
      {file && file.size > limits.importBodyBytes && (
        <Notice tone="danger" role="alert" title={t('tooLarge', { size: bytes(limits.importBodyBytes) })} />
      )}
      {source?.columns && <ImportColumns columns={source.columns} onChange={mapColumns} />}
      {outcome && <ImportPreview ports={outcome.ports} />}
      {isOutdated && (
        <Notice tone="warning" role="alert">
          {t('outdated')}
        </Notice>
      )}
      {isBlocked && (
        <Notice tone="danger" role="alert">
          {t('blocked')}
        </Notice>
      )}
      {!isBlocked && outcome?.ports.some(({ action }) => action === 'create') && (
        <Field inline label={csv('hold')} hint={csv('holdHint')}>
          <Checkbox
            checked={hold}
            disabled={isPending}
            onCheckedChange={(checked) => setHoldChoice(checked === true)}
          />
        </Field>
      )}
      <FormFailure failure={failure ?? null} />
      <DialogFooter>
        <Button onClick={onClose}>{common('cancel')}</Button>
        <Button
          variant="primary"
          disabled={isBlocked || !outcome?.ports.some(isChanged)}
          isPending={isPending && outcome !== undefined}
          onClick={() => apply(hold)}
        >
          {t('submit')}
        </Button>
      </DialogFooter>
    </>
  );
}
