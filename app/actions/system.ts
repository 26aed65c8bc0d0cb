'use server';

import { type Answer, callOperation } from '@/app/call-operation';
import type { InputOf } from '@/lib/model/contract';

export async function saveSettings(input: InputOf<'saveSettings'>): Answer<'saveSettings'> {
  return callOperation('saveSettings', input);
}

export async function releaseRestore(input: InputOf<'releaseRestore'>): Answer<'releaseRestore'> {
  return callOperation('releaseRestore', input);
}

export async function addSamples(input: InputOf<'addSamples'>): Answer<'addSamples'> {
  return callOperation('addSamples', input);
}

export async function setSamplePartner(input: InputOf<'setSamplePartner'>): Answer<'setSamplePartner'> {
  return callOperation('setSamplePartner', input);
}

export async function removeSamples(input: InputOf<'removeSamples'>): Answer<'removeSamples'> {
  return callOperation('removeSamples', input);
}
