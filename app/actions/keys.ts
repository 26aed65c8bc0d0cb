'use server';

import { type Answer, callOperation } from '@/app/call-operation';
import type { InputOf } from '@/lib/model/contract';

export async function importKey(input: InputOf<'importKey'>): Answer<'importKey'> {
  return callOperation('importKey', input);
}

export async function generateKey(input: InputOf<'generateKey'>): Answer<'generateKey'> {
  return callOperation('generateKey', input);
}

export async function renameKey(input: InputOf<'renameKey'>): Answer<'renameKey'> {
  return callOperation('renameKey', input);
}

export async function deleteKey(input: InputOf<'deleteKey'>): Answer<'deleteKey'> {
  return callOperation('deleteKey', input);
}
