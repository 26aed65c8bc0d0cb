import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { generateKey } from '@/app/actions/keys';
import { useAction } from '@/components/data/use-action';
import { ChoiceCards } from '@/components/ui/choice-cards';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import type { KeyView } from '@/lib/model/contract/keys';
import { type KeyKind, keyKinds } from '@/lib/model/key';

const sizes = [2048, 3072, 4096] as const;
const lifetimesInYears = [1, 2, 3, 5, 10];
const initial = { pgp: { bits: 3072, years: '' }, x509: { bits: 2048, years: 3 } };

type GenerateProps = { fixedKind?: KeyKind; onAdded(key: KeyView): void; onClose(): void };

export function GenerateKeyDialog({ fixedKind, onAdded, onClose }: GenerateProps): ReactNode {
  const t = useTranslations('keys');
  const [kind, setKind] = useState(fixedKind ?? 'pgp');
  const generating = useAction(generateKey, {
    inline: true,
    success: ({ name }) => t('generated', { name }),
    onSuccess: onAdded,
  });
  const submit = (text: (name: string) => string): Promise<unknown> =>
    generating.run({
      kind,
      name: text('name'),
      bits: sizes.find((bits) => bits === Number(text('bits'))),
      validDays: Number(text('years')) * 365 || undefined,
    });
  return (
    <FormDialog
      size="md"
      title={t('generateTitle')}
      description={t('generateText')}
      submitLabel={t('generate')}
      action={generating}
      onSubmit={submit}
      onClose={onClose}
    >
      {!fixedKind && (
        <ChoiceCards<KeyKind>
          label={t('kind')}
          className="sm:grid-cols-3"
          value={kind}
          choices={keyKinds.map((value) => ({ value, label: t(`kinds.${value}`), hint: t(`kindHints.${value}`) }))}
          onChange={setKind}
        />
      )}
      <Field label={t('name')} hint={t('generateNameHint')} error={generating.fieldErrors.name}>
        <Input name="name" autoComplete="off" />
      </Field>
      {kind !== 'ssh' && (
        <div key={kind} className="grid gap-4 sm:grid-cols-2">
          <Field label={t('size')}>
            <Select name="bits" defaultValue={initial[kind].bits}>
              {sizes.map((bits) => (
                <option key={bits} value={bits}>{`RSA ${bits}`}</option>
              ))}
            </Select>
          </Field>
          <Field label={t('expires')}>
            <Select name="years" defaultValue={initial[kind].years}>
              {kind === 'pgp' && <option value="">{t('never')}</option>}
              {lifetimesInYears.map((years) => (
                <option key={years} value={years}>
                  {t('inYears', { years })}
                </option>
              ))}
            </Select>
          </Field>
        </div>
      )}
    </FormDialog>
  );
}
