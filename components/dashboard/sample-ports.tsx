import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { removeSamples, setSamplePartner } from '@/app/actions/system';
import { StatusIndicator } from '@/components/backoff/status-indicator';
import { useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { useRead } from '@/components/data/use-read';
import { Button } from '@/components/ui/button';
import { Card, CardBody } from '@/components/ui/card';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Field } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { PortLink } from '@/components/ui/port-link';
import { Switch } from '@/components/ui/switch';

function SamplePort({ id }: { id: string }): ReactNode {
  const t = useTranslations('dashboard.samples');
  const port = useRead('getPort', { id }).data;
  return (
    <li className="flex min-h-6 flex-wrap items-center gap-x-3 gap-y-1">
      <div className="w-32 max-sm:flex-1">
        <PortLink id={id} />
      </div>
      <div className="max-sm:order-last max-sm:w-full sm:flex-1">{port && <StatusIndicator port={port} />}</div>
      {port && <span className="text-muted text-xs">{t('counts', port.status.files)}</span>}
    </li>
  );
}

export function SamplePorts(): ReactNode {
  const t = useTranslations('dashboard.samples');
  const canChange = useHasRole('operator');
  const samples = useRead('getSamples', {}).data;
  const setPartner = useAction(setSamplePartner);
  const remove = useAction(removeSamples, { inline: true, success: t('removed') });
  const holdsUsersFiles = remove.failure?.code === 'samples-hold-files';
  if (!samples?.portIds.length) return null;
  return (
    <Card
      title={t('title')}
      description={t('text')}
      actions={
        canChange && (
          <Button size="sm" icon={Trash2} isPending={remove.isPending} onClick={() => remove.run({})}>
            {t('remove')}
          </Button>
        )
      }
    >
      <ConfirmDialog
        open={holdsUsersFiles}
        onOpenChange={remove.reset}
        title={t('removeTitle')}
        description={remove.failure?.message}
        confirmLabel={t('removeSubmit')}
        onConfirm={() => remove.run({ discardFiles: true })}
      />
      <CardBody className="grid gap-y-4 gap-x-12 xl:grid-cols-[3fr_2fr]">
        {remove.failure && !holdsUsersFiles && (
          <Notice role="alert" tone="danger" className="col-span-full">
            {remove.failure.message}
          </Notice>
        )}
        <ul className="space-y-2">
          {samples.portIds.map((id) => (
            <SamplePort key={id} id={id} />
          ))}
        </ul>
        <Field inline label={t('partner')} hint={t(samples.isPartnerUp ? 'partnerUp' : 'partnerDown')}>
          <Switch
            checked={samples.isPartnerUp}
            disabled={!canChange}
            onCheckedChange={(isUp) => setPartner.run({ isUp })}
          />
        </Field>
      </CardBody>
    </Card>
  );
}
