import { Cable, FlaskConical, Plus } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { addSamples } from '@/app/actions/system';
import { useCurrentUser, useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/states';

export function Welcome(): ReactNode {
  const t = useTranslations('dashboard.welcome');
  const canAdd = useHasRole('operator');
  const add = useAction(addSamples);
  const scopeText = useTranslations('settings.access.scope');
  if (useCurrentUser().scope) {
    return (
      <Card>
        <EmptyState icon={Cable} title={scopeText('noPorts')} description={scopeText('noPortsText')} />
      </Card>
    );
  }
  return (
    <Card>
      <EmptyState icon={Cable} title={t('title')} description={t(canAdd ? 'text' : 'viewerText')}>
        {canAdd && (
          <>
            <Button variant="primary" icon={FlaskConical} isPending={add.isPending} onClick={() => add.run({})}>
              {t('addSamples')}
            </Button>
            <Button icon={Plus} asChild>
              <Link href="/ports?new=1">{t('createPort')}</Link>
            </Button>
          </>
        )}
      </EmptyState>
    </Card>
  );
}
