'use server';

import { type Answer, callOperation } from '@/app/call-operation';
import type { InputOf } from '@/lib/model/contract';

export async function createUploadLink(input: InputOf<'createUploadLink'>): Answer<'createUploadLink'> {
  return callOperation('createUploadLink', input);
}

export async function revokeUploadLink(input: InputOf<'revokeUploadLink'>): Answer<'revokeUploadLink'> {
  return callOperation('revokeUploadLink', input);
}
