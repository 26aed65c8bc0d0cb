'use client';

import { FileUp, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { useTranslations } from 'use-intl';
import { importPorts } from '@/app/actions/ports';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { FileButton } from '@/components/ui/file-button';
import { FormFailure, Notice } from '@/components/ui/notice';
import { useWords } from '@/components/ui/use-words';
import { limits } from '@/lib/model/limits';
import { type ImportedPort, ImportPreview } from './import-preview';

export function ImportPorts(): ReactNode {
  const t = useTranslations('ports.import');
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button icon={Upload} onClick={() => setIsOpen(true)}>
        {t('open')}
      </Button>
      <Dialog size="lg" open={isOpen} onOpenChange={setIsOpen} title={t('title')} description={t('explanation')}>
        <ImportSteps onClose={() => setIsOpen(false)} />
      </Dialog>
    </>
  );
}

/** Unlike `file.text()`, a FileReader follows a byte order mark, so UTF-16 from a Windows editor reads too. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result ?? ''));
    reader.readAsText(file);
  });
}

const isChanged = ({ action }: ImportedPort): boolean => action === 'create' || action === 'update';

function ImportSteps({ onClose }: { onClose(): void }): ReactNode {
  const t = useTranslations('ports.import');
  const common = useTranslations('common');
  const { bytes } = useWords();
  const [file, setFile] = useState<File>();
  const [preview, setPreview] = useState<{ text: string; revision: string; ports: ImportedPort[] }>();
  const [isOutdated, setIsOutdated] = useState(false);
  const importing = useAction(importPorts, { inline: true });

  /** Previews the file, or with a preview's `revision`, applies it. */
  async function send(text: string, revision?: string): Promise<void> {
    const result = await importing.run({ text, preview: revision === undefined, revision });
    if (!result.ok && ['import-outdated', 'port-changed'].includes(result.error.code)) {
      importing.reset();
      await send(text);
      return setIsOutdated(true);
    }
    if (!result.ok) return;
    const { applied, ports } = result.value;
    if (!applied) return setPreview({ text, ...result.value });
    const incomplete = ports.filter(({ needsSecret }) => needsSecret).length;
    toast.success(t('done', { count: ports.filter(isChanged).length }), {
      description: incomplete > 0 && t('incomplete', { count: incomplete }),
    });
    onClose();
  }

  async function choose([chosen]: File[]): Promise<void> {
    if (!chosen) return;
    setFile(chosen);
    setPreview(undefined);
    setIsOutdated(false);
    importing.reset();
    if (chosen.size <= limits.importBodyBytes) await send(await textOf(chosen));
  }

  const isBlocked = preview?.ports.some(({ action }) => action === 'invalid');
  return (
    <>
      <div className="flex items-center gap-3">
        <FileButton icon={FileUp} accept=".json,.txt" isPending={importing.isPending && !preview} onFiles={choose}>
          {t('file')}
        </FileButton>
        <span className="truncate text-muted">{file?.name}</span>
      </div>
      {file && file.size > limits.importBodyBytes && (
        <Notice tone="danger" role="alert" title={t('tooLarge', { size: bytes(limits.importBodyBytes) })} />
      )}
      {preview && <ImportPreview ports={preview.ports} />}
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
      <FormFailure failure={importing.failure} />
      <DialogFooter>
        <Button onClick={onClose}>{common('cancel')}</Button>
        <Button
          variant="primary"
          disabled={isBlocked || !preview?.ports.some(isChanged)}
          isPending={importing.isPending && preview !== undefined}
          onClick={() => preview && send(preview.text, preview.revision)}
        >
          {t('submit')}
        </Button>
      </DialogFooter>
    </>
  );
}
