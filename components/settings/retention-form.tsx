'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { saveSettings } from '@/app/actions/system';
import { useAction } from '@/components/data/use-action';
import { useRead } from '@/components/data/use-read';
import { CountInput } from '@/components/ui/amount-input';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Field } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { Loaded } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import { type GlobalSettings, globalSettingsSchema, keepsLonger, type Retention } from '@/lib/model/settings';
import { type SaveQuestion, SectionForm } from './section-form';

const periods = ['contentDays', 'recordDays'] as const;
const losses = ['contents', 'fileRecords', 'logRows', 'auditRows'] as const;

export function RetentionForm({ settings }: { settings: GlobalSettings }): ReactNode {
  const t = useTranslations();

  /** A draft that is not valid goes straight to the server, which says what is wrong with it. */
  function isLowered(draft: unknown): boolean {
    const { data } = globalSettingsSchema.shape.retention.safeParse(draft);
    return data !== undefined && keepsLonger(settings.retention, data);
  }

  return (
    <SectionForm section="retention" settings={settings} question={{ isNeeded: isLowered, Dialog: LoweringDialog }}>
      {({ control, errorOf }) => (
        <>
          {periods.map((key) => (
            <Field
              key={key}
              label={t(`settings.retention.${key}`)}
              hint={t(`settings.retention.${key}Hint`)}
              error={errorOf(key)}
            >
              <CountInput unit={t('common.units.days')} {...control(key)} />
            </Field>
          ))}
          <GraceNotice />
        </>
      )}
    </SectionForm>
  );
}

function LoweringDialog({ draft, onConfirm, onClose }: SaveQuestion<Retention>): ReactNode {
  const t = useTranslations('settings.retention');
  const preview = useRead('previewRetention', draft as Retention);
  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      title={t('lowerTitle')}
      description={t('lowerText')}
      confirmLabel={t('lowerSubmit')}
      canConfirm={preview.isSuccess && preview.isFetchedAfterMount}
      onConfirm={onConfirm}
    >
      <Loaded query={preview} rows={2}>
        {(counts) =>
          losses.some((kind) => counts[kind] > 0) ? (
            <Notice tone="warning" title={t('removes')}>
              <ul className="list-disc pl-5">
                {losses.map(
                  (kind) => counts[kind] > 0 && <li key={kind}>{t(`losses.${kind}`, { count: counts[kind] })}</li>,
                )}
              </ul>
            </Notice>
          ) : (
            <p>{t('removesNothing')}</p>
          )
        }
      </Loaded>
    </ConfirmDialog>
  );
}

function GraceNotice(): ReactNode {
  const t = useTranslations('settings.retention');
  const grace = useRead('getSystemStatus', {}).data?.retentionGrace;
  const undo = useAction(saveSettings, { success: t('undone') });
  if (!grace) return null;
  const { retention, until } = grace;
  return (
    <Notice
      tone="warning"
      className="col-span-full"
      actions={
        <Button size="sm" isPending={undo.isPending} onClick={() => undo.run({ retention })}>
          {t('undo')}
        </Button>
      }
    >
      {t.rich('grace', { ...retention, time: () => <Time at={until} precision="minutes" /> })}
    </Notice>
  );
}
