'use client';

import { clsx } from 'clsx';
import { type ReactNode, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { definitionOf, type PortType } from '@/lib/model/port-types';
import { addressHandlers } from './address-handlers';
import { editsOf, valueAt } from './edits';
import { PortField, TextInput } from './port-field';
import type { SettingField } from './setting-fields';
import { useFieldWords } from './use-field-words';
import { usePortForm } from './use-port-form';

type TextSettingProps = { field: SettingField; type: PortType; lockedHint?: string };

/** A line of text. An address in it is spread over the form, so that what is saved is what is seen. */
export function TextSetting({ field: { path, traits, defaultValue }, type, lockedHint }: TextSettingProps): ReactNode {
  const t = useTranslations('ports.form');
  const format = useFormatter();
  const words = useFieldWords();
  const form = usePortForm();
  const [filled, setFilled] = useState<string[]>([]);

  const { afterChange, ...handlers } = addressHandlers(({ value }) => {
    if (value === valueAt(form.port, path)) return;
    const parts = editsOf(definitionOf(type).spreadAddress?.({ [path.replace('settings.', '')]: value }), 'settings');
    const others = Object.keys(parts).filter((other) => other !== path);
    if (others.length === 0 && (parts[path] ?? value) === value) return;
    const authType = parts['settings.auth.type'];
    if (authType && authType !== form.valueOf('settings.auth.type')) form.revert('settings.auth');
    for (const [part, given] of Object.entries(parts)) form.set(part, given);
    setFilled(others);
  });

  const labels = filled.filter((other) => other in form.edits).map(words.label);
  const filledHint = labels.length > 0 ? t('filledFromAddress', { fields: format.list(labels) }) : undefined;
  return (
    <PortField
      path={path}
      hint={lockedHint ?? filledHint ?? words.hint(path, type)}
      className={clsx(traits.control && 'col-span-full')}
    >
      <TextInput
        path={path}
        initial={defaultValue}
        placeholder={traits.placeholder}
        disabled={lockedHint !== undefined}
        onChange={(event) => {
          form.set(path, event.target.value);
          afterChange(event);
        }}
        {...handlers}
      />
    </PortField>
  );
}
