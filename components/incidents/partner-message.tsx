'use client';

import { Copy, MessageSquareText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toast } from 'sonner';
import { useLocale, useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { LanguageSelect } from '@/components/shell/language-select';
import { Button } from '@/components/ui/button';
import { copy } from '@/components/ui/copy-button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Textarea } from '@/components/ui/input';
import { Loaded } from '@/components/ui/states';
import type { Locale } from '@/lib/model/settings';

export function PartnerMessageButton({ incidentId, contact }: { incidentId: number; contact: string }): ReactNode {
  const t = useTranslations('incidents.message');
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button size="sm" icon={MessageSquareText} onClick={() => setIsOpen(true)}>
        {t('open')}
      </Button>
      <Dialog
        open={isOpen}
        onOpenChange={setIsOpen}
        holdsInput
        title={t('open')}
        description={contact ? t('descriptionWithContact', { contact }) : t('description')}
      >
        <MessageEditor incidentId={incidentId} onClose={() => setIsOpen(false)} />
      </Dialog>
    </>
  );
}

function MessageEditor({ incidentId, onClose }: { incidentId: number; onClose(): void }): ReactNode {
  const t = useTranslations('incidents.message');
  const common = useTranslations('common');
  const [locale, setLocale] = useState<Locale>(useLocale());
  const [edits, setEdits] = useState<Partial<Record<Locale, string>>>({});
  const query = useRead('getPartnerMessage', { id: incidentId, locale });
  const text = edits[locale] ?? query.data?.text;

  function copyAndClose(): void {
    if (!text || !copy(text)) return void toast.error(t('notCopied'));
    toast.success(t('copied'));
    onClose();
  }

  return (
    <>
      <Field label={t('language')} className="w-40">
        <LanguageSelect value={locale} onChange={(event) => setLocale(event.target.value as Locale)} />
      </Field>
      <Loaded query={query} rows={7}>
        {() => (
          <Field label={t('text')}>
            <Textarea
              rows={11}
              lang={locale}
              value={text}
              onChange={(event) => setEdits({ ...edits, [locale]: event.target.value })}
            />
          </Field>
        )}
      </Loaded>
      <DialogFooter>
        <Button onClick={onClose}>{common('cancel')}</Button>
        <Button variant="primary" icon={Copy} disabled={!text} onClick={copyAndClose}>
          {t('copy')}
        </Button>
      </DialogFooter>
    </>
  );
}
