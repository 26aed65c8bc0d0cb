'use server';

import { type Answer, callOperation } from '@/app/call-operation';
import type { InputOf } from '@/lib/model/contract';

export async function createPort(input: InputOf<'createPort'>): Answer<'createPort'> {
  return callOperation('createPort', input);
}

export async function savePort(input: InputOf<'savePort'>): Answer<'savePort'> {
  return callOperation('savePort', input);
}

export async function deletePort(input: InputOf<'deletePort'>): Answer<'deletePort'> {
  return callOperation('deletePort', input);
}

export async function duplicatePort(input: InputOf<'duplicatePort'>): Answer<'duplicatePort'> {
  return callOperation('duplicatePort', input);
}

export async function trustHostKey(input: InputOf<'trustHostKey'>): Answer<'trustHostKey'> {
  return callOperation('trustHostKey', input);
}

export async function trustCertificate(input: InputOf<'trustCertificate'>): Answer<'trustCertificate'> {
  return callOperation('trustCertificate', input);
}

export async function generatePortKey(input: InputOf<'generatePortKey'>): Answer<'generatePortKey'> {
  return callOperation('generatePortKey', input);
}

export async function holdPort(input: InputOf<'holdPort'>): Answer<'holdPort'> {
  return callOperation('holdPort', input);
}

export async function liftHold(input: InputOf<'liftHold'>): Answer<'liftHold'> {
  return callOperation('liftHold', input);
}

export async function importPorts(input: InputOf<'importPorts'>): Answer<'importPorts'> {
  return callOperation('importPorts', input);
}

export async function exportPorts(input: InputOf<'exportPorts'>): Answer<'exportPorts'> {
  return callOperation('exportPorts', input);
}
