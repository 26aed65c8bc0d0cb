'use server';

import { type Answer, callOperation } from '@/app/call-operation';
import type { InputOf } from '@/lib/model/contract';

export async function acknowledgeIncident(input: InputOf<'acknowledgeIncident'>): Answer<'acknowledgeIncident'> {
  return callOperation('acknowledgeIncident', input);
}
