'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { KeyPicker } from '@/components/keys/key-picker';
import { Switch } from '@/components/ui/switch';
import { noPgp, type Pgp, pgpKeyNeeds } from '@/lib/model/pgp';
import { isSameValue } from './edits';
import { Fold } from './fold';
import { FormSection } from './form-section';
import { PortField } from './port-field';
import { usePortForm } from './use-port-form';

type Name = keyof Pgp;

const sending: Name[] = ['encryptTo', 'signWith', 'armor', 'compress'];
const receiving: Name[] = ['decryptWith', 'verifyWith'];
const oldAlgorithms: Name[] = ['allowSha1', 'allowWeakKeys', 'allowAnyKeyUse', 'allowNoIntegrity'];

function PgpField({ name }: { name: Name }): ReactNode {
  const t = useTranslations('keys.pgp');
  const form = usePortForm();
  const path = `pgp.${name}`;
  const value = (form.valueOf(path) ?? noPgp[name]) as Pgp[Name];
  const isSwitch = typeof value === 'boolean';
  const set = (next: unknown): void => form.set(path, next);
  return (
    <PortField path={path} hint={t(`hints.${name}`)} inline={isSwitch} className="col-span-full">
      {isSwitch ? (
        <Switch checked={value} onCheckedChange={set} />
      ) : (
        <KeyPicker need={pgpKeyNeeds[name as keyof typeof pgpKeyNeeds]} value={value} onChange={set} />
      )}
    </PortField>
  );
}

/** One line, on a port that does not use it. */
export function PgpSection({ canSend }: { canSend: boolean }): ReactNode {
  const t = useTranslations('keys.pgp');
  const { port } = usePortForm();
  const isUsed = (names: Name[]): boolean =>
    names.some((name) => !isSameValue((port?.pgp ?? noPgp)[name], noPgp[name]));
  const names = canSend ? [...sending, ...receiving] : receiving;
  const fields = (some: Name[]): ReactNode => some.map((name) => <PgpField key={name} name={name} />);
  return (
    <FormSection id="pgp" title="PGP" hint={t('hint')}>
      <Fold label={t('open')} startsOpen={isUsed([...names, ...oldAlgorithms])}>
        {fields(names)}
        <Fold label={t('oldAlgorithms')} startsOpen={isUsed(oldAlgorithms)}>
          {fields(oldAlgorithms)}
        </Fold>
      </Fold>
    </FormSection>
  );
}
