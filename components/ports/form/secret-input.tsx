'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';
import type { FieldTraits } from '@/lib/model/port-types/field';
import { PemInput } from './pem-input';
import { GenerateKeyButton } from './ssh-key-pair';
import { usePortForm } from './use-port-form';

/** A write-only setting. Left empty, it keeps what is saved. */
export function SecretInput({ path, control }: { path: string; control: FieldTraits['control'] }): ReactNode {
  const t = useTranslations('ports.secret');
  const form = usePortForm();
  const isMultiline = control !== undefined;
  const isSet = form.port?.secretsSet.some((secret) => path === `settings.${secret}`);
  const isMissing = form.port?.status.missingSettings.includes(path);
  const isRemoved = form.edits[path] === null;
  const value = String(form.edits[path] ?? '');
  const placeholder = isSet ? t(isRemoved ? 'willBeRemoved' : 'isSet') : isRemoved ? t('staysEmpty') : undefined;
  const change = (text: string): void => (text === '' ? form.revert(path) : form.set(path, text));
  const removal = (isSet || (isMissing && !isRemoved)) && (
    <Button size={isMultiline ? 'sm' : 'md'} onClick={() => (isRemoved ? form.revert(path) : form.set(path, null))}>
      {isSet ? t(isRemoved ? 'keep' : 'remove') : t('leaveEmpty')}
    </Button>
  );
  if (isMultiline) {
    return (
      <PemInput value={value} placeholder={placeholder} onChange={change}>
        {control === 'ssh-key' && <GenerateKeyButton path={path} />}
        {removal}
      </PemInput>
    );
  }
  return (
    <div className="flex gap-2">
      <Input
        type="password"
        autoComplete="new-password"
        value={value}
        placeholder={placeholder}
        onChange={(event) => change(event.target.value)}
      />
      {removal}
    </div>
  );
}
