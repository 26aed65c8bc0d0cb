'use server';

import { type Answer, callOperation } from '@/app/call-operation';
import type { InputOf } from '@/lib/model/contract';

export async function checkDownload(input: InputOf<'checkDownload'>): Answer<'checkDownload'> {
  return callOperation('checkDownload', input);
}

// These two are reads, but their lists of ids would not fit in an address.

export async function previewFileDeletion(input: InputOf<'previewFileDeletion'>): Answer<'previewFileDeletion'> {
  return callOperation('previewFileDeletion', input);
}

export async function previewSend(input: InputOf<'previewSend'>): Answer<'previewSend'> {
  return callOperation('previewSend', input);
}
