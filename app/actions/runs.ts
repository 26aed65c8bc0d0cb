'use server';

import { type Answer, callOperation } from '@/app/call-operation';
import type { InputOf } from '@/lib/model/contract';

// None waits for its run, because one page's actions run one at a time.

export async function sendFiles(input: InputOf<'sendFiles'>): Answer<'sendFiles'> {
  return callOperation('sendFiles', { ...input, wait: false });
}

export async function receiveFiles(input: InputOf<'receiveFiles'>): Answer<'receiveFiles'> {
  return callOperation('receiveFiles', { ...input, wait: false });
}

export async function skipExistingFiles(input: InputOf<'skipExistingFiles'>): Answer<'skipExistingFiles'> {
  return callOperation('skipExistingFiles', { ...input, wait: false });
}
