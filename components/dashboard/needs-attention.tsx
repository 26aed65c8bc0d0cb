import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { Button } from '@/components/ui/button';
import { Card, CardFooter } from '@/components/ui/card';
import { Notice } from '@/components/ui/notice';
import { Loaded } from '@/components/ui/states';
import { SteadyRows } from '@/components/ui/steady-rows';
import { AttentionRow } from './attention-row';

const mostAtFirst = 8;
const mostShown = 200;

/** The ports that need a person, worst first, or one line if there are none. `failing` counts those below the threshold. */
export function NeedsAttention({ failing }: { failing: number }): ReactNode {
  const t = useTranslations('dashboard.attention');
  const [showsAll, setShowsAll] = useState(false);
  const query = useRead('listAttention', { limit: showsAll ? mostShown : mostAtFirst }, { keepPrevious: true });
  return (
    <Loaded query={query} rows={1}>
      {({ items, total }) => {
        const rows = items.map((item) => ({ ...item, id: item.port.id }));
        return (
          <SteadyRows rows={rows}>
            {(shown) =>
              shown.length === 0 ? (
                <Notice role="status" tone={failing > 0 ? 'neutral' : 'success'}>
                  {failing > 0 ? t('onlyFailing', { count: failing }) : t('allWell')}
                </Notice>
              ) : (
                <Card title={t('title')} description={t('summary', { count: total })}>
                  <ol className="divide-y">
                    {shown.map((row) => (
                      <AttentionRow key={row.id} {...row} isListed={rows.includes(row)} />
                    ))}
                  </ol>
                  {total > mostAtFirst && (
                    <CardFooter>
                      <Button size="sm" onClick={() => setShowsAll(!showsAll)}>
                        {showsAll ? t('fewer') : t('more', { count: Math.min(total, mostShown) - mostAtFirst })}
                      </Button>
                    </CardFooter>
                  )}
                </Card>
              )
            }
          </SteadyRows>
        );
      }}
    </Loaded>
  );
}
