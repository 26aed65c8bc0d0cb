'use client';

import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { KeyPicker } from '@/components/keys/key-picker';
import { SizeInput } from '@/components/ui/amount-input';
import { Select } from '@/components/ui/select';
import { Switch } from '@/components/ui/switch';
import type { PortType } from '@/lib/model/port-types';
import { HeadersInput } from './headers-input';
import { HostKeysInput } from './host-keys-input';
import { PemInput } from './pem-input';
import { NumberInput, PortField } from './port-field';
import { SecretInput } from './secret-input';
import type { SettingField } from './setting-fields';
import { PublicKey } from './ssh-key-pair';
import { TextSetting } from './text-setting';
import { useFieldWords } from './use-field-words';
import { usePortForm } from './use-port-form';

type SettingProps = { field: SettingField; type: PortType; lockedHint?: string };

/** One setting of a port type. With `lockedHint` it cannot be changed, and says why. */
export function Setting({ field, type, lockedHint }: SettingProps): ReactNode {
  const words = useFieldWords();
  const { path, kind, traits } = field;
  if (field.kind === 'variant') return <VariantSetting field={field} type={type} />;
  if (kind === 'text' && !traits.secret && !traits.key && (traits.control ?? 'url') === 'url')
    return <TextSetting field={field} type={type} lockedHint={lockedHint} />;
  return (
    <>
      <PortField
        path={path}
        hint={words.hint(path, type)}
        inline={kind === 'switch'}
        className={clsx((traits.control || traits.key || kind === 'switch') && 'col-span-full')}
      >
        <Control field={field} />
      </PortField>
      {traits.control === 'ssh-key' && <PublicKey />}
    </>
  );
}

function Control({ field }: { field: SettingField }): ReactNode {
  const form = usePortForm();
  const { path, traits, defaultValue } = field;
  const value = form.valueOf(path) ?? defaultValue;
  const set = (next: unknown): void => form.set(path, next);
  if (traits.secret) return <SecretInput path={path} control={traits.control} />;
  if (traits.key) return <KeyPicker need={traits.key} value={value as string[] | string} onChange={set} />;
  if (traits.control === 'multiline') return <PemInput value={String(value)} onChange={set} />;
  if (traits.control === 'host-keys') return <HostKeysInput value={value as string[]} onChange={set} />;
  if (traits.control === 'headers') return <HeadersInput value={value as Record<string, string>} onChange={set} />;
  if (field.kind === 'switch') return <Switch checked={value === true} onCheckedChange={set} />;
  if (field.kind === 'choice')
    return <Choice path={path} options={field.options} value={String(value)} onChange={set} />;
  if (path.endsWith('Bytes')) return <SizeInput value={value as number | null} onChange={set} />;
  return <NumberInput path={path} placeholder={traits.placeholder ?? defaultValue?.toString()} />;
}

type ChoiceProps = { path: string; options: string[]; value: string; onChange(value: string): void };

export function Choice({ path, options, value, onChange }: ChoiceProps): ReactNode {
  const words = useFieldWords();
  return (
    <Select value={value} onChange={(event) => onChange(event.target.value)}>
      {options.map((option) => (
        <option key={option} value={option}>
          {words.option(path, option)}
        </option>
      ))}
    </Select>
  );
}

function VariantSetting({ field, type }: { field: SettingField & { kind: 'variant' }; type: PortType }): ReactNode {
  const form = usePortForm();
  const path = `${field.path}.type`;
  const chosen = String(form.valueOf(path) ?? (field.defaultValue as { type: string }).type);

  function choose(variant: string): void {
    form.revert(field.path);
    form.set(path, variant);
  }

  return (
    <>
      <PortField path={path} className="col-span-full sm:max-w-[calc(50%-0.5rem)]">
        <Choice path={path} options={Object.keys(field.variants)} value={chosen} onChange={choose} />
      </PortField>
      {field.variants[chosen]?.map((inner) => (
        <Setting key={inner.path} field={inner} type={type} />
      ))}
    </>
  );
}
