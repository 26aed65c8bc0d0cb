import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { removeUser } from '@/app/actions/access';
import { useAction } from '@/components/data/use-action';
import { useRead } from '@/components/data/use-read';
import { Checkbox } from '@/components/ui/checkbox';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Field } from '@/components/ui/field';
import { Loaded } from '@/components/ui/states';
import { TimeAgo } from '@/components/ui/time';
import type { OutputOf } from '@/lib/model/contract';
import { limits } from '@/lib/model/limits';
import type { UserDialogProps } from './user-dialogs';

export function RemoveUserDialog({ user: { id, email }, onClose }: UserDialogProps): ReactNode {
  const t = useTranslations('settings.users');
  const [keepTokens, setKeepTokens] = useState(false);
  const tokens = useRead('listTokens', { userId: id, limit: limits.pageSize });
  const remove = useAction(removeUser, { success: t('removed', { email }) });
  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      title={t('removeTitle', { email })}
      description={t('removeText')}
      confirmLabel={t('remove')}
      // No token is revoked unseen.
      onConfirm={async () => (tokens.data ? remove.run({ id, keepTokens }) : { ok: false })}
    >
      <Loaded query={tokens} rows={1}>
        {({ items }) =>
          items.length > 0 && (
            <>
              <p className="font-medium">{t(keepTokens ? 'tokensKept' : 'tokensRevoked', { count: items.length })}</p>
              <TokenList tokens={items} />
              <Field inline label={t('keepTokens')}>
                <Checkbox checked={keepTokens} onCheckedChange={(checked) => setKeepTokens(checked === true)} />
              </Field>
            </>
          )
        }
      </Loaded>
    </ConfirmDialog>
  );
}

function TokenList({ tokens }: { tokens: OutputOf<'listTokens'>['items'] }): ReactNode {
  const t = useTranslations();
  return (
    <ul className="divide-y rounded-md border">
      {tokens.map(({ id, name, role, lastUsedAt }) => (
        <li key={id} className="wrap-anywhere px-3 py-2">
          <p className="font-medium">{name}</p>
          <p className="text-muted text-xs">
            {t(`common.roles.${role}`)} · {t('settings.tokens.lastUsed')}:{' '}
            {lastUsedAt ? <TimeAgo at={lastUsedAt} /> : t('common.never')}
          </p>
        </li>
      ))}
    </ul>
  );
}
