'use client';

import { CircleCheck, CircleOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Loaded } from '@/components/ui/states';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time, TimeAgo } from '@/components/ui/time';

const columns = ['name', 'status', 'version', 'started', 'lastContact'] as const;
const wideOnly = 'max-md:hidden';

export function Instances(): ReactNode {
  const t = useTranslations('settings.instances');
  const title = useTranslations('settings.tabs')('instances');
  const query = useRead('getSystemStatus', {});
  return (
    <Card title={title} description={query.data && t(query.data.database)}>
      <Loaded query={query} rows={2}>
        {({ instances, instance: serving }) => (
          <Table
            label={title}
            head={columns.map((column) => (
              <Th key={column} className={column === 'started' || column === 'version' ? wideOnly : undefined}>
                {t(column)}
              </Th>
            ))}
          >
            {instances.map(({ name, isLive, version, startedAt, lastContactAt }) => (
              <Tr key={name}>
                <Td className="wrap-anywhere min-w-24 font-medium">
                  {name} {name === serving && <Badge>{t('serving')}</Badge>}
                </Td>
                <Td>
                  <Badge tone={isLive ? 'success' : 'neutral'} icon={isLive ? CircleCheck : CircleOff}>
                    {t(isLive ? 'live' : 'gone')}
                  </Badge>
                </Td>
                <Td className={`tabular-nums ${wideOnly}`}>{version}</Td>
                <Td className={`text-muted ${wideOnly}`}>
                  <Time at={startedAt} />
                </Td>
                <Td className="text-muted">
                  <TimeAgo at={lastContactAt} />
                </Td>
              </Tr>
            ))}
          </Table>
        )}
      </Loaded>
    </Card>
  );
}
