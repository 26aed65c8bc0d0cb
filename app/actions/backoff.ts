'use server';

import { type Answer, callOperation } from '@/app/call-operation';
import type { InputOf } from '@/lib/model/contract';

export async function retryPorts(input: InputOf<'retryPorts'>): Answer<'retryPorts'> {
  return callOperation('retryPorts', input);
}

export async function holdPorts(input: InputOf<'holdPorts'>): Answer<'holdPorts'> {
  return callOperation('holdPorts', input);
}

export async function liftHolds(input: InputOf<'liftHolds'>): Answer<'liftHolds'> {
  return callOperation('liftHolds', input);
}
