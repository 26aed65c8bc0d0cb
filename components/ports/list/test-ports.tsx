import { CircleCheck, CircleMinus, CircleX } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { checkPartner } from '@/components/data/use-partner-check';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { PortLink } from '@/components/ui/port-link';

const icons = {
  failed: <CircleX className="mt-0.5 text-danger" />,
  passed: <CircleCheck className="mt-0.5 text-success" />,
  untested: <CircleMinus className="mt-0.5 text-muted" />,
};

type Outcome = { id: string; kind: keyof typeof icons; message?: string };

/** A browser opens six connections to a server, and the page needs some of them. */
const testsAtOnce = 3;
const mostListed = 200;

/** Tests each port's connection, and lists the failures first. Closing it stops the tests. */
export function TestPorts({ ids: given, onClose }: { ids: string[]; onClose(): void }): ReactNode {
  const t = useTranslations('portList.tests');
  const common = useTranslations('common');
  const [ids] = useState(given);
  const [noAnswer] = useState(common('noAnswer'));
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);

  useEffect(() => {
    const closing = new AbortController();
    const queue = ids.values();
    async function testInTurn(): Promise<void> {
      for (const id of queue) {
        const result = await checkPartner('testPort', { id }, closing.signal, noAnswer);
        if (closing.signal.aborted) return;
        const outcome: Outcome = result.ok
          ? { id, kind: result.value.ok ? 'passed' : 'failed', message: result.value.cause?.message }
          : {
              id,
              kind: result.error.code === 'nothing-to-test' ? 'untested' : 'failed',
              message: result.error.message,
            };
        setOutcomes((before) => [...before, outcome]);
      }
    }
    for (let lane = 0; lane < testsAtOnce; lane++) void testInTurn();
    return () => closing.abort();
  }, [ids, noAnswer]);

  const ofKind = (wanted: Outcome['kind']): Outcome[] => outcomes.filter(({ kind }) => kind === wanted);
  const [failed, passed] = [ofKind('failed'), ofKind('passed')];
  const left = ids.length - outcomes.length;
  return (
    <Dialog
      open
      size="lg"
      onOpenChange={onClose}
      title={t('title', { count: ids.length })}
      description={t('explanation')}
    >
      <p role="status" className="font-medium">
        {t('summary', { passed: passed.length, failed: failed.length, left })}
      </p>
      <ul className="divide-y rounded-md border empty:hidden">
        {[...failed, ...passed, ...ofKind('untested')].slice(0, mostListed).map(({ id, kind, message }) => (
          <li key={id} className="flex flex-wrap items-start gap-x-3 gap-y-1 px-3 py-2">
            {icons[kind]}
            <div className="w-44">
              <PortLink id={id} />
            </div>
            <p className="wrap-anywhere min-w-0 flex-1 basis-48">{message ?? t('passed')}</p>
          </li>
        ))}
      </ul>
      {outcomes.length > mostListed && (
        <p className="text-muted">{t('more', { count: outcomes.length - mostListed })}</p>
      )}
      <DialogFooter>
        <Button onClick={onClose}>{t(left > 0 ? 'stop' : 'done')}</Button>
      </DialogFooter>
    </Dialog>
  );
}
