'use server';

import { type Answer, callOperation } from '@/app/call-operation';
import type { InputOf } from '@/lib/model/contract';

export async function requeueFile(input: InputOf<'requeueFile'>): Answer<'requeueFile'> {
  return callOperation('requeueFile', input);
}

export async function resendFile(input: InputOf<'resendFile'>): Answer<'resendFile'> {
  return callOperation('resendFile', input);
}

export async function deleteFile(input: InputOf<'deleteFile'>): Answer<'deleteFile'> {
  return callOperation('deleteFile', input);
}

export async function requeueFiles(input: InputOf<'requeueFiles'>): Answer<'requeueFiles'> {
  return callOperation('requeueFiles', input);
}

export async function deleteFiles(input: InputOf<'deleteFiles'>): Answer<'deleteFiles'> {
  return callOperation('deleteFiles', input);
}

export async function setFileAside(input: InputOf<'setFileAside'>): Answer<'setFileAside'> {
  return callOperation('setFileAside', input);
}
