'use client';

import type { ComponentProps, ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { DurationInput } from '@/components/ui/amount-input';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { numberOrText } from './edits';
import { useFieldWords } from './use-field-words';
import { usePortForm } from './use-port-form';

type PortFieldProps = Partial<ComponentProps<typeof Field>> & { path: string; children: ReactNode };

/** A field with the label, hint and error that belong to its path. */
export function PortField({ path, hint, ...props }: PortFieldProps): ReactNode {
  const words = useFieldWords();
  const t = useTranslations('ports.incomplete');
  const form = usePortForm();
  const isMissing = form.port?.status.missingSettings.includes(path) && !(path in form.edits);
  const error = form.errorOf(path) ?? (isMissing ? t('field') : undefined);
  return <Field label={words.label(path)} hint={hint ?? words.hint(path)} error={error} {...props} />;
}

type BoundInputProps = ComponentProps<typeof Input> & { path: string; initial?: unknown };

export function TextInput({ path, initial = '', ...props }: BoundInputProps): ReactNode {
  const form = usePortForm();
  return (
    <Input
      autoComplete="off"
      autoCapitalize="off"
      value={String(form.valueOf(path) ?? initial)}
      onChange={(event) => form.set(path, event.target.value)}
      {...props}
    />
  );
}

export function NumberInput({ path, ...props }: ComponentProps<typeof Input> & { path: string }): ReactNode {
  const form = usePortForm();
  return (
    <Input
      inputMode="numeric"
      autoComplete="off"
      className="max-w-34"
      value={String(form.valueOf(path) ?? '')}
      onChange={(event) => form.set(path, numberOrText(event.target.value))}
      {...props}
    />
  );
}

export function DurationField({ path, placeholder }: { path: string; placeholder?: number }): ReactNode {
  const form = usePortForm();
  return (
    <PortField path={path}>
      <DurationInput
        value={(form.valueOf(path) as number | null | undefined) ?? null}
        placeholder={placeholder}
        onChange={(seconds) => form.set(path, seconds)}
      />
    </PortField>
  );
}
