'use server';

import { type Answer, callOperation } from '@/app/call-operation';
import type { InputOf } from '@/lib/model/contract';

export async function retryPorts(input: InputOf<'retryPorts'>): Answer<'retryPorts'> {
  return callOperation('retryPorts', input);
}
