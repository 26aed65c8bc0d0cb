'use client';

import { KeySquare, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { revokeToken } from '@/app/actions/access';
import { useAction } from '@/components/data/use-action';
import { useNow } from '@/components/data/use-now';
import { type ItemOf, usePagedRead } from '@/components/data/use-paged-read';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Pager } from '@/components/ui/pager';
import { EmptyState, Loaded } from '@/components/ui/states';
import { ActionsTh, Table, Td, Th, Tr } from '@/components/ui/table';
import { Time, TimeAgo } from '@/components/ui/time';
import { CreateTokenDialog } from './create-token-dialog';
import { ScopeSummary } from './scope-summary';

function TokenRow({ token }: { token: ItemOf<'listTokens'> }): ReactNode {
  const t = useTranslations('settings.tokens');
  const common = useTranslations('common');
  const { id, name, role, createdAt, expiresAt, lastUsedAt } = token;
  const now = useNow(60_000);
  const [isRevoking, setIsRevoking] = useState(false);
  const revoke = useAction(revokeToken, { success: t('revoked', { name }) });
  return (
    <Tr>
      <Td className="wrap-anywhere min-w-20 font-medium">
        {name} {expiresAt && Date.parse(expiresAt) <= now && <Badge tone="danger">{t('expired')}</Badge>}
      </Td>
      <Td className="whitespace-nowrap">{common(`roles.${role}`)}</Td>
      <Td>
        <ScopeSummary {...token} />
      </Td>
      <Td className="text-muted max-md:hidden">
        <Time at={createdAt} precision="minutes" />
      </Td>
      <Td className="text-muted">{expiresAt ? <Time at={expiresAt} precision="minutes" /> : t('neverExpires')}</Td>
      <Td className="text-muted max-md:hidden">{lastUsedAt ? <TimeAgo at={lastUsedAt} /> : common('never')}</Td>
      <Td className="text-right">
        <Button size="sm" onClick={() => setIsRevoking(true)}>
          {t('revoke')}
        </Button>
        <ConfirmDialog
          open={isRevoking}
          onOpenChange={setIsRevoking}
          title={t('revokeTitle', { name })}
          description={t('revokeText')}
          confirmLabel={t('revoke')}
          onConfirm={() => revoke.run({ id })}
        />
      </Td>
    </Tr>
  );
}

export function Tokens(): ReactNode {
  const t = useTranslations('settings');
  const { query, paging } = usePagedRead('listTokens', {});
  const [isCreating, setIsCreating] = useState(false);
  const head = (
    <>
      <Th>{t('tokens.name')}</Th>
      <Th>{t('role')}</Th>
      <Th>{t('access.scope.label')}</Th>
      <Th className="max-md:hidden">{t('created')}</Th>
      <Th>{t('tokens.expires')}</Th>
      <Th className="max-md:hidden">{t('tokens.lastUsed')}</Th>
      <ActionsTh label={useTranslations('common')('actions')} />
    </>
  );
  return (
    <Card
      title={t('tabs.tokens')}
      description={t('tokens.text')}
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setIsCreating(true)}>
          {t('tokens.create')}
        </Button>
      }
    >
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={KeySquare} title={t('tokens.none')} description={t('tokens.noneText')} />
          ) : (
            <Table label={t('tabs.tokens')} head={head}>
              {items.map((token) => (
                <TokenRow key={token.id} token={token} />
              ))}
            </Table>
          )
        }
      </Loaded>
      <Pager paging={paging} />
      {isCreating && <CreateTokenDialog onClose={() => setIsCreating(false)} />}
    </Card>
  );
}
