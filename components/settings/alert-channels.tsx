'use client';

import { BellOff, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState, Loaded } from '@/components/ui/states';
import { ChannelDialog } from './channel-dialog';
import { ChannelRow } from './channel-row';

export function AlertChannels(): ReactNode {
  const t = useTranslations('settings.alerts');
  const query = useRead('listAlertChannels', {});
  const [isAdding, setIsAdding] = useState(false);
  return (
    <Card
      title={t('title')}
      description={t('text')}
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setIsAdding(true)}>
          {t('add')}
        </Button>
      }
    >
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={BellOff} title={t('none')} description={t('noneText')} />
          ) : (
            <ul className="divide-y">
              {items.map((channel) => (
                <ChannelRow key={channel.id} channel={channel} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {isAdding && <ChannelDialog onClose={() => setIsAdding(false)} />}
    </Card>
  );
}
