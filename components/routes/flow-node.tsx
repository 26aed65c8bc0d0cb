'use client';

import { clsx } from 'clsx';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { ConditionBadge } from '@/components/backoff/condition-badge';
import { NextStep } from '@/components/backoff/status-indicator';
import { PortLink } from '@/components/ui/port-link';
import type { FlowPort } from '@/lib/model/contract/routes';

type FlowNodeProps = {
  port: FlowPort;
  /** Which files a destination gets. A source has none. */
  caption?: string;
  isDimmed: boolean;
  onPoint(isOn: boolean): void;
};

export function FlowNode({ port, caption, isDimmed, onPoint }: FlowNodeProps): ReactNode {
  const t = useTranslations();
  const { id, type, status, unrouted } = port;
  const { unsent, error, received } = status.files;
  const isSource = caption === undefined;
  return (
    <li
      className={clsx('rounded-lg border px-2.5 py-1.5', isDimmed ? 'border-transparent' : 'bg-canvas shadow-xs')}
      onPointerEnter={() => onPoint(true)}
      onPointerLeave={() => onPoint(false)}
      onFocus={() => onPoint(true)}
      onBlur={() => onPoint(false)}
    >
      <div className="flex items-center gap-2 whitespace-nowrap">
        {!isSource && <ArrowRight className="size-3.5! text-muted" />}
        <PortLink id={id} />
        <span className="mr-auto text-muted text-xs max-lg:invisible max-lg:w-0">{t(`ports.types.${type}`)}</span>
        {status.condition.kind === 'paused' && (
          <span className="truncate text-muted text-xs">
            <NextStep condition={status.condition} />
          </span>
        )}
        <ConditionBadge status={status} />
      </div>
      <div className="mt-0.5 flex gap-3 whitespace-nowrap text-muted text-xs tabular-nums">
        <span title={caption} className="mr-auto truncate">
          {caption ?? t('routes.map.received', { count: received })}
        </span>
        {isSource && unrouted > 0 && (
          <span className="text-warning">{t('routes.map.unrouted', { count: unrouted })}</span>
        )}
        {error > 0 && <span className="text-danger">{t('routes.map.error', { count: error })}</span>}
        {!isSource && (
          <span className={clsx(unsent > 0 && 'font-medium text-ink')}>
            {t('routes.map.unsent', { count: unsent })}
          </span>
        )}
      </div>
    </li>
  );
}
