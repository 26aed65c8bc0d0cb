'use server';

import { type Answer, callOperation } from '@/app/call-operation';
import type { InputOf } from '@/lib/model/contract';

export async function routeFile(input: InputOf<'routeFile'>): Answer<'routeFile'> {
  return callOperation('routeFile', input);
}

export async function routeFiles(input: InputOf<'routeFiles'>): Answer<'routeFiles'> {
  return callOperation('routeFiles', input);
}

/** A read, but its routes and sample would not fit in an address. */
export async function previewRoutes(input: InputOf<'previewRoutes'>): Answer<'previewRoutes'> {
  return callOperation('previewRoutes', input);
}
