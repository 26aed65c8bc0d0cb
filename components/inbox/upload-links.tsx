'use client';

import { Link2, Plus } from 'lucide-react';
import { notFound } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { revokeUploadLink } from '@/app/actions/upload-links';
import { useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { useNow } from '@/components/data/use-now';
import { usePagedRead } from '@/components/data/use-paged-read';
import { useCurrentPort } from '@/components/ports/current-port';
import { AgentName } from '@/components/ui/agent-name';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Pager } from '@/components/ui/pager';
import { EmptyState, Loaded } from '@/components/ui/states';
import { ActionsTh, Table, Td, Th, Tr } from '@/components/ui/table';
import { Time, TimeAgo } from '@/components/ui/time';
import { useWords } from '@/components/ui/use-words';
import type { UploadLinkView } from '@/lib/model/contract/upload-links';
import { CreateLinkDialog } from './create-link-dialog';

export function UploadLinks(): ReactNode {
  const t = useTranslations('uploadLinks');
  const common = useTranslations('common');
  const { id: portId, type } = useCurrentPort();
  const mayOperate = useHasRole('operator');
  const { query, paging } = usePagedRead('listUploadLinks', { portId });
  const [isCreating, setIsCreating] = useState(false);
  if (type !== 'inbox') notFound();
  const head = (
    <>
      <Th>{t('name')}</Th>
      <Th className="max-lg:hidden">{t('created')}</Th>
      <Th>{t('expires')}</Th>
      <Th className="text-right max-sm:hidden">{t('files')}</Th>
      <Th className="max-md:hidden">{t('lastUsed')}</Th>
      {mayOperate && <ActionsTh label={common('actions')} />}
    </>
  );
  const create = mayOperate && (
    <Button variant="primary" icon={Plus} onClick={() => setIsCreating(true)}>
      {t('create')}
    </Button>
  );
  return (
    <Card title={t('title')} description={t('text')} actions={create}>
      <Loaded query={query}>
        {({ items }) => {
          if (items.length === 0) return <EmptyState icon={Link2} title={t('none')} description={t('noneText')} />;
          const rows = items.map((link) => <LinkRow key={link.id} link={link} mayRevoke={mayOperate} />);
          return (
            <Table label={t('title')} head={head}>
              {rows}
            </Table>
          );
        }}
      </Loaded>
      <Pager paging={paging} />
      {isCreating && <CreateLinkDialog portId={portId} onClose={() => setIsCreating(false)} />}
    </Card>
  );
}

function LinkRow({ link, mayRevoke }: { link: UploadLinkView; mayRevoke: boolean }): ReactNode {
  const t = useTranslations();
  const { number } = useWords();
  const isExpired = Date.parse(link.expiresAt) <= useNow(10_000);
  return (
    <Tr>
      <Td className="wrap-anywhere min-w-20 font-medium">
        {link.name} {isExpired && <Badge tone="danger">{t('uploadLinks.expired')}</Badge>}
      </Td>
      <Td className="text-muted max-lg:hidden">
        <Time at={link.createdAt} precision="minutes" />
        <p className="wrap-anywhere text-xs">
          <AgentName agent={link.createdBy} />
        </p>
      </Td>
      <Td className="text-muted">
        <Time at={link.expiresAt} precision="minutes" />
      </Td>
      <Td className="text-right tabular-nums max-sm:hidden">{number(link.filesReceived)}</Td>
      <Td className="text-muted max-md:hidden">
        {link.lastUsedAt ? <TimeAgo at={link.lastUsedAt} /> : t('common.never')}
      </Td>
      {mayRevoke && (
        <Td className="text-right">
          <RevokeButton link={link} isExpired={isExpired} />
        </Td>
      )}
    </Tr>
  );
}

function RevokeButton({ link: { id, name }, isExpired }: { link: UploadLinkView; isExpired: boolean }): ReactNode {
  const t = useTranslations('uploadLinks');
  const [isAsking, setIsAsking] = useState(false);
  const revoking = useAction(revokeUploadLink, { success: t('revoked', { name }) });
  const revoke = () => revoking.run({ id });
  return (
    <>
      <Button size="sm" onClick={isExpired ? revoke : () => setIsAsking(true)}>
        {t(isExpired ? 'remove' : 'revoke')}
      </Button>
      <ConfirmDialog
        title={t('revokeTitle', { name })}
        description={t('revokeText')}
        confirmLabel={t('revoke')}
        open={isAsking}
        onOpenChange={setIsAsking}
        onConfirm={revoke}
      />
    </>
  );
}
