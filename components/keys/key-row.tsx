import { Download, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { deleteKey, renameKey } from '@/app/actions/keys';
import { useHasRole } from '@/components/data/current-user';
import { downloadUrl } from '@/components/data/read';
import { useAction } from '@/components/data/use-action';
import { Badge } from '@/components/ui/badge';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Input } from '@/components/ui/input';
import { Menu, MenuItem } from '@/components/ui/menu';
import { PortLink } from '@/components/ui/port-link';
import { Td, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import type { KeyView } from '@/lib/model/contract/keys';
import { ExpiryBadge } from './key-expiry';

const mostPortsShown = 5;

function RenameDialog({ item: { id, name }, onClose }: { item: KeyView; onClose(): void }): ReactNode {
  const t = useTranslations('keys');
  const renaming = useAction(renameKey, { inline: true, onSuccess: onClose });
  return (
    <FormDialog
      title={t('rename')}
      submitLabel={t('rename')}
      action={renaming}
      onSubmit={(text) => renaming.run({ id, name: text('name') })}
      onClose={onClose}
    >
      <Field label={t('name')} error={renaming.fieldErrors.name}>
        <Input name="name" autoComplete="off" defaultValue={name} />
      </Field>
    </FormDialog>
  );
}

function KeyMenu({ item }: { item: KeyView }): ReactNode {
  const t = useTranslations('keys');
  const mayOperate = useHasRole('operator');
  const { id, name, kind, hasPrivate, usedBy } = item;
  const [dialog, setDialog] = useState<'rename' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const deleting = useAction(deleteKey, { success: t('deleted', { name }) });
  const formats = kind === 'x509' ? (['text', 'der'] as const) : (['text'] as const);
  return (
    <>
      <Menu label={t('menu', { name })}>
        {formats.map((format) => (
          <MenuItem key={format} asChild icon={Download}>
            <a download href={downloadUrl('downloadPublicKey', { id, format })}>
              {t(kind === 'x509' ? `downloadAs.${format}` : 'download')}
            </a>
          </MenuItem>
        ))}
        {mayOperate && (
          <>
            <MenuItem icon={Pencil} onSelect={() => setDialog('rename')}>
              {t('rename')}
            </MenuItem>
            <MenuItem isDanger icon={Trash2} onSelect={() => setDialog('delete')}>
              {t('delete')}
            </MenuItem>
          </>
        )}
      </Menu>
      {dialog === 'rename' && <RenameDialog item={item} onClose={close} />}
      <ConfirmDialog
        open={dialog === 'delete'}
        onOpenChange={close}
        title={t('deleteTitle', { name })}
        description={
          usedBy.length > 0 ? t('inUse', { count: usedBy.length }) : t(hasPrivate ? 'deletePrivate' : 'deletePublic')
        }
        confirmLabel={t('delete')}
        canConfirm={usedBy.length === 0}
        onConfirm={() => deleting.run({ id })}
      >
        {usedBy.length > 0 && <Users ids={usedBy} />}
      </ConfirmDialog>
    </>
  );
}

function Users({ ids }: { ids: string[] }): ReactNode {
  const t = useTranslations('keys');
  const links = (some: string[]): ReactNode => some.map((id) => <PortLink key={id} id={id} />);
  return (
    <div>
      {links(ids.slice(0, mostPortsShown))}
      {ids.length > mostPortsShown && (
        <details>
          <summary className="text-muted">{t('more', { count: ids.length - mostPortsShown })}</summary>
          {links(ids.slice(mostPortsShown))}
        </details>
      )}
    </div>
  );
}

export function KeyRow({ item }: { item: KeyView }): ReactNode {
  const t = useTranslations('keys');
  const { name, subject, fingerprint, kind, algorithm, hasPrivate, usedBy, expiresAt } = item;
  return (
    <Tr className="*:align-top">
      <Td className="wrap-anywhere min-w-40">
        <span className="mr-2 font-medium">{name}</span>
        <Badge tone={hasPrivate ? 'accent' : 'neutral'}>{t(hasPrivate ? 'hasPrivate' : 'publicOnly')}</Badge>
        {subject !== name && <p className="text-muted text-xs">{subject}</p>}
        <code className="block text-muted text-xs">{fingerprint}</code>
      </Td>
      <Td className="whitespace-nowrap max-md:hidden">
        {t(`kinds.${kind}`)}
        <p className="text-muted text-xs">{algorithm}</p>
      </Td>
      <Td className="max-sm:hidden">
        {usedBy.length > 0 ? (
          <Users ids={usedBy} />
        ) : (
          <span className="whitespace-nowrap text-muted">{t('unused')}</span>
        )}
      </Td>
      <Td className="whitespace-nowrap text-muted">
        <p>{expiresAt ? <Time at={expiresAt} precision="minutes" /> : t('never')}</p>
        <ExpiryBadge expiresAt={expiresAt} />
      </Td>
      <Td className="text-right">
        <KeyMenu item={item} />
      </Td>
    </Tr>
  );
}
