import { LoaderCircle } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from './button';

type TestButtonProps = ComponentProps<typeof Button> & { test: { isPending: boolean; cancel(): void } };

/** Starts a test, and cancels it while it runs. */
export function TestButton({ test, ...props }: TestButtonProps): ReactNode {
  const t = useTranslations('common');
  if (!test.isPending) return <Button {...props} />;
  return (
    // The second click of a double click is not meant to cancel.
    <Button {...props} icon={undefined} onClick={({ detail }) => detail < 2 && test.cancel()}>
      <LoaderCircle className="motion-safe:animate-spin" />
      {t('cancelTest')}
    </Button>
  );
}
