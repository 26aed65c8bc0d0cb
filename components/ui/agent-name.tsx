'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Agent } from '@/lib/model/actor';

export function AgentName({ agent }: { agent: Agent }): ReactNode {
  return useTranslations('common.agents')(agent.kind, { name: agent.name });
}
