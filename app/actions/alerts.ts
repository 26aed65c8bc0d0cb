'use server';

import { type Answer, callOperation } from '@/app/call-operation';
import type { InputOf } from '@/lib/model/contract';

export async function createAlertChannel(input: InputOf<'createAlertChannel'>): Answer<'createAlertChannel'> {
  return callOperation('createAlertChannel', input);
}

export async function saveAlertChannel(input: InputOf<'saveAlertChannel'>): Answer<'saveAlertChannel'> {
  return callOperation('saveAlertChannel', input);
}

export async function deleteAlertChannel(input: InputOf<'deleteAlertChannel'>): Answer<'deleteAlertChannel'> {
  return callOperation('deleteAlertChannel', input);
}
