import { FileUp, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { importKey } from '@/app/actions/keys';
import { PasswordInput } from '@/components/access/password-input';
import { useAction } from '@/components/data/use-action';
import { IconButton } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { FileButton } from '@/components/ui/file-button';
import { FormDialog } from '@/components/ui/form-dialog';
import { Input, Textarea } from '@/components/ui/input';
import { useWords } from '@/components/ui/use-words';
import type { KeyView } from '@/lib/model/contract/keys';
import { limits } from '@/lib/model/limits';

async function base64Of(file: File): Promise<string> {
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));
}

export function ImportKeyDialog({ onAdded, onClose }: { onAdded(key: KeyView): void; onClose(): void }): ReactNode {
  const t = useTranslations('keys');
  const { bytes } = useWords();
  // Without `base64` if it is too large to be a key.
  const [file, setFile] = useState<{ name: string; base64?: string }>();
  const importing = useAction(importKey, {
    inline: true,
    success: ({ name }) => t('imported', { name }),
    onSuccess: onAdded,
  });
  const { fieldErrors } = importing;
  const isTooLarge = file !== undefined && file.base64 === undefined;

  async function choose([chosen]: File[]): Promise<void> {
    importing.reset();
    if (chosen)
      setFile({ name: chosen.name, base64: chosen.size > limits.keyBytes ? undefined : await base64Of(chosen) });
  }

  function submit(text: (name: string) => string): Promise<unknown> {
    const contents = file ? { base64: file.base64 } : { text: text('text') };
    return importing.run({ ...contents, name: text('name'), passphrase: text('passphrase') });
  }

  return (
    <FormDialog
      size="md"
      title={t('importTitle')}
      description={t('importText')}
      submitLabel={t('import')}
      action={importing}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field
        label={t('contents')}
        hint={t('contentsHint')}
        error={isTooLarge ? t('tooLarge', { limit: bytes(limits.keyBytes) }) : fieldErrors.text}
      >
        {file ? (
          <div className="flex items-center gap-1">
            <Input readOnly value={file.name} />
            <IconButton label={t('removeFile')} icon={X} onClick={() => setFile(undefined)} />
          </div>
        ) : (
          <Textarea
            name="text"
            rows={6}
            autoComplete="off"
            className="font-mono sm:text-xs"
            placeholder="-----BEGIN …"
          />
        )}
        <div>
          <FileButton size="sm" icon={FileUp} onFiles={choose}>
            {t('chooseFile')}
          </FileButton>
        </div>
      </Field>
      <Field label={t('passphrase')} hint={t('passphraseHint')} error={fieldErrors.passphrase}>
        <PasswordInput name="passphrase" autoComplete="new-password" />
      </Field>
      <Field label={t('name')} hint={t('importNameHint')} error={fieldErrors.name}>
        <Input name="name" autoComplete="off" />
      </Field>
    </FormDialog>
  );
}
