'use client';

import { Download, FileX2, type LucideIcon, Repeat2, RotateCcw, Route, Send, Trash2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { useTranslations } from 'use-intl';
import { deleteFile, requeueFile, resendFile, setFileAside } from '@/app/actions/files';
import { checkDownload, previewFileDeletion } from '@/app/actions/previews';
import { routeFile } from '@/app/actions/routes';

import { useAction } from '@/components/data/use-action';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import type { OutputOf } from '@/lib/model/contract';
import type { FileView } from '@/lib/model/contract/files';

import { FreedMarkers } from './freed-markers';
import { useSendByHand } from './use-send-by-hand';

type FileAction = {
  name: 'send' | 'setAside' | 'requeue' | 'route' | 'resend' | 'download' | 'delete';
  icon: LucideIcon;
  applies: boolean;
  run(): void;
};

function startDownload(id: string): void {
  Object.assign(document.createElement('a'), { href: `/api/console/files/${id}/content`, download: '' }).click();
}

/** What an operator can do with a file as it stands, for a row's menu and for its page. Render `dialogs` too. */
export function useFileActions(file: FileView, onDeleted?: () => void): { actions: FileAction[]; dialogs: ReactNode } {
  const t = useTranslations('files.actions');
  const unrouted = useTranslations('routes.unrouted');
  const router = useRouter();
  const [question, setQuestion] = useState<'requeue' | 'resend' | 'delete' | null>(null);
  const [freedMarkers, setFreedMarkers] = useState<OutputOf<'previewFileDeletion'>['freedMarkers']>();
  const { id, portId, name, status, hasContent } = file;
  const sending = useSendByHand(portId);
  // A browser would save a refusal as if it were the file.
  const download = useAction(checkDownload, { onSuccess: () => startDownload(id) });
  const requeue = useAction(requeueFile, { success: t('requeued', { count: 1, superseded: 0 }), inline: true });
  const setAside = useAction(setFileAside, { success: t('wasSetAside', { name }) });
  const route = useAction(routeFile, { success: (counts) => unrouted('done', counts) });
  const resend = useAction(resendFile, { success: t('resent'), onSuccess: (copy) => router.push(`/files/${copy.id}`) });
  const remove = useAction(deleteFile, { success: t('deleted', { count: 1 }), onSuccess: onDeleted });
  const preview = useAction(previewFileDeletion, {
    onSuccess(answer) {
      setFreedMarkers(answer.freedMarkers);
      setQuestion('delete');
    },
  });

  async function requeueOrAsk(force: boolean): Promise<{ ok: boolean }> {
    const result = await requeue.run({ id, force });
    if (result.ok) return result;
    if (result.error.code === 'file-superseded') setQuestion('requeue');
    else toast.error(result.error.message);
    return result;
  }

  const confirmations = {
    requeue: () => requeueOrAsk(true),
    resend: () => resend.run({ id }),
    delete: () => remove.run({ id }),
  };

  const actions: FileAction[] = [
    { name: 'send', icon: Send, applies: status === 'unsent', run: () => sending.start([id]) },
    { name: 'setAside', icon: FileX2, applies: status === 'unsent', run: () => setAside.run({ id }) },
    { name: 'requeue', icon: RotateCcw, applies: status === 'error', run: () => requeueOrAsk(false) },
    { name: 'route', icon: Route, applies: file.unrouted, run: () => route.run({ id }) },
    { name: 'resend', icon: Repeat2, applies: status === 'success' && hasContent, run: () => setQuestion('resend') },
    { name: 'download', icon: Download, applies: hasContent, run: () => download.run({ id }) },
    { name: 'delete', icon: Trash2, applies: true, run: () => preview.run({ portId, fileIds: [id] }) },
  ];

  return {
    actions: actions.filter(({ applies }) => applies),
    dialogs:
      sending.dialog ||
      (question && (
        <ConfirmDialog
          open
          onOpenChange={() => setQuestion(null)}
          variant={question === 'resend' ? 'primary' : 'danger'}
          title={t(`${question}Title`, { name })}
          description={t(`${question}Text`, { status })}
          confirmLabel={t(question === 'resend' ? 'resend' : `${question}Submit`)}
          onConfirm={confirmations[question]}
        >
          {question === 'delete' && freedMarkers && <FreedMarkers {...freedMarkers} />}
        </ConfirmDialog>
      )),
  };
}
