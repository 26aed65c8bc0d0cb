'use client';

import { clsx } from 'clsx';
import { Upload } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { toast } from 'sonner';
import { useTranslations } from 'use-intl';
import { FileButton } from '@/components/ui/file-button';
import { uploadQueueOf } from './upload-queue';

/** Takes files dropped anywhere on the page, since a drop that missed would make the browser open the file. */
export function DropZone({ portId }: { portId: string }): ReactNode {
  const t = useTranslations('files.upload');
  const [isDragging, setIsDragging] = useState(false);

  useEffect(() => {
    function hover(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setIsDragging(true);
    }

    function drop(event: DragEvent): void {
      setIsDragging(false);
      const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file');
      if (items.length === 0) return;
      event.preventDefault();
      const files = items.flatMap((item) => {
        const entry = item.webkitGetAsEntry();
        if (!entry?.isDirectory) return item.getAsFile() ?? [];
        toast.error(t('folder', { name: entry.name }));
        return [];
      });
      uploadQueueOf(portId).add(files);
    }

    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener('dragover', hover, { signal });
    window.addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? setIsDragging(false), { signal });
    window.addEventListener('drop', drop, { signal });
    return () => listening.abort();
  }, [portId, t]);

  return (
    <div
      className={clsx(
        'flex flex-1 items-center gap-3 rounded-lg border-dashed sm:mr-1 sm:border sm:p-2',
        isDragging ? 'border-accent bg-accent-soft text-accent' : 'border-line-strong text-muted',
      )}
    >
      <FileButton multiple icon={Upload} onFiles={(files) => uploadQueueOf(portId).add(files)}>
        {t('choose')}
      </FileButton>
      <span className="max-sm:hidden">{t('drop')}</span>
    </div>
  );
}
