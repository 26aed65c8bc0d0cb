import { useQueryClient } from '@tanstack/react-query';
import { type ComponentType, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { saveSettings } from '@/app/actions/system';
import { useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { useUnsavedGuard } from '@/components/data/use-unsaved-guard';
import { Button } from '@/components/ui/button';
import { Card, CardBody, CardFooter } from '@/components/ui/card';
import { Form, SubmitButton } from '@/components/ui/form';
import { FormFailure } from '@/components/ui/notice';
import type { GlobalSettings, SettingsSection } from '@/lib/model/settings';

/** `network` is only a card: its settings stand at the top level. */
type Sections = Pick<GlobalSettings, SettingsSection> & { network: Omit<GlobalSettings, SettingsSection> };

/** A box that is empty holds null, which the server refuses by name. */
type Draft<Values> = { [Key in keyof Values]: Values[Key] extends number ? number | null : Values[Key] };

export type SectionFields<Values> = {
  draft: Draft<Values>;
  control<Key extends keyof Values>(key: Key): { value: Draft<Values>[Key]; onChange(value: Draft<Values>[Key]): void };
  errorOf(key: keyof Values): string | undefined;
};

export type SaveQuestion<Values> = { draft: Draft<Values>; onConfirm(): Promise<{ ok: boolean }>; onClose(): void };

type SectionFormProps<Section extends keyof Sections> = {
  section: Section;
  settings: GlobalSettings;
  /** A dialog that comes before a save, for the drafts that need it. */
  question?: {
    isNeeded(draft: Draft<Sections[Section]>): boolean;
    Dialog: ComponentType<SaveQuestion<Sections[Section]>>;
  };
  children(fields: SectionFields<Sections[Section]>): ReactNode;
};

/** Edits lie over the live settings, and only they are saved: so they survive an update, and undo nobody else's. */
export function SectionForm<Section extends keyof Sections>({
  section,
  settings,
  question,
  children,
}: SectionFormProps<Section>): ReactNode {
  type Values = Sections[Section];
  const t = useTranslations();
  const client = useQueryClient();
  const isAdmin = useHasRole('admin');
  const [edits, setEdits] = useState<Partial<Draft<Values>>>({});
  const [isAsking, setIsAsking] = useState(false);
  const isTopLevel = section === 'network';
  const saved = (isTopLevel ? settings : settings[section as SettingsSection]) as Values;
  const draft = { ...saved, ...edits } as Draft<Values>;
  const isEdited = Object.entries(edits).some(([key, value]) => value !== saved[key as keyof Values]);
  useUnsavedGuard(isEdited);
  const save = useAction(saveSettings, {
    inline: true,
    success: t('common.saved'),
    onSuccess(answer) {
      client.setQueryData(['getSettings', {}], answer);
      setEdits({});
    },
  });

  async function submit(): Promise<{ ok: boolean }> {
    const result = await save.run(isTopLevel ? edits : { [section]: edits });
    setIsAsking(false);
    return result;
  }

  function discard(): void {
    setEdits({});
    save.reset();
  }

  return (
    <Card
      id={section}
      title={t(`settings.${section as keyof Sections}.title`)}
      description={t(`settings.${section as keyof Sections}.text`)}
    >
      {isAsking && question && <question.Dialog draft={draft} onConfirm={submit} onClose={() => setIsAsking(false)} />}
      <Form onSubmit={async () => (question?.isNeeded(draft) ? setIsAsking(true) : submit())}>
        <CardBody className="grid gap-4">
          <fieldset disabled={!isAdmin} className="grid min-w-0 gap-x-6 gap-y-5 sm:grid-cols-2 lg:grid-cols-3">
            {children({
              draft,
              control: (key) => ({
                value: draft[key],
                onChange: (value) => setEdits((before) => ({ ...before, [key]: value })),
              }),
              errorOf: (key) => save.fieldErrors[isTopLevel ? String(key) : `${section}.${String(key)}`],
            })}
          </fieldset>
          <FormFailure failure={save.failure} />
        </CardBody>
        {isAdmin && (
          <CardFooter>
            {isEdited && <span className="mr-auto text-muted text-xs">{t('settings.unsaved')}</span>}
            {isEdited && <Button onClick={discard}>{t('settings.discard')}</Button>}
            <SubmitButton variant={isEdited ? 'primary' : 'secondary'} isPending={save.isPending}>
              {t('common.save')}
            </SubmitButton>
          </CardFooter>
        )}
      </Form>
    </Card>
  );
}
