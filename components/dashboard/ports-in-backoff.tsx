import { CircleCheck, RotateCw } from 'lucide-react';
import Link from 'next/link';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { retryPorts } from '@/app/actions/backoff';
import { useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { useRead } from '@/components/data/use-read';
import { Button } from '@/components/ui/button';
import { Card, CardBody, CardFooter } from '@/components/ui/card';
import { Checkbox } from '@/components/ui/checkbox';
import { Field } from '@/components/ui/field';
import { Loaded } from '@/components/ui/states';
import { SteadyRows } from '@/components/ui/steady-rows';
import { BackoffGroup } from './backoff-group';
import { FailingPorts } from './failing-ports';
import { retryOf, type Selection, selectedCount, tickOf, withGroups } from './selection';

const groupsAtFirst = 5;

export function PortsInBackoff({ counts }: { counts: { inBackoff: number; failing: number } }): ReactNode {
  const t = useTranslations('dashboard');
  const canRetry = useHasRole('operator');
  const query = useRead('listBackoffGroups', {});
  const groups = query.data?.groups ?? [];
  const [showsAll, setShowsAll] = useState(false);
  const [selection, setSelection] = useState<Selection>({});
  const selected = groups.reduce((sum, group) => sum + selectedCount(selection, group), 0);
  const retry = useAction(retryPorts, {
    success: ({ count }) => t('backoff.retrying', { count }),
    onSuccess: () => setSelection({}),
  });

  const actions = canRetry && groups.length > 0 && (
    <>
      <Field inline label={t('backoff.selectAll')} className="mr-2">
        <Checkbox
          checked={tickOf(selection, groups)}
          onCheckedChange={(tick) => setSelection(withGroups({}, groups, tick === true))}
        />
      </Field>
      <Button
        variant={selected > 0 ? 'primary' : 'secondary'}
        icon={RotateCw}
        disabled={selected === 0}
        isPending={retry.isPending}
        onClick={() => retry.run(retryOf(selection, groups))}
      >
        {t('backoff.retry', { count: selected })}
      </Button>
    </>
  );

  return (
    <Card
      title={t('widgets.backoff')}
      description={groups.length > 0 && t('backoff.summary', { count: counts.inBackoff })}
      actions={actions}
    >
      <Loaded query={query} rows={1}>
        {({ groupCount }) => (
          <>
            {groupCount === 0 && (
              <CardBody className="flex items-center gap-2">
                <CircleCheck className="text-success" />
                {t('backoff.none')}
              </CardBody>
            )}
            <div className="divide-y">
              <SteadyRows rows={groups.slice(0, showsAll ? undefined : groupsAtFirst)}>
                {(shown) =>
                  shown.map((group) => (
                    <BackoffGroup
                      key={group.id}
                      group={group}
                      isListed={groups.includes(group)}
                      selection={selection}
                      onSelect={canRetry ? setSelection : undefined}
                    />
                  ))
                }
              </SteadyRows>
            </div>
            {groupCount > groupsAtFirst && (
              <CardFooter>
                <Link href="/ports?state=paused" className="link mr-auto">
                  {t('backoff.openList')}
                </Link>
                <Button size="sm" onClick={() => setShowsAll(!showsAll)}>
                  {showsAll ? t('backoff.fewer') : t('backoff.moreGroups', { count: groups.length - groupsAtFirst })}
                </Button>
              </CardFooter>
            )}
          </>
        )}
      </Loaded>
      {counts.failing > 0 && <FailingPorts count={counts.failing} />}
    </Card>
  );
}
