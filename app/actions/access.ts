'use server';

import { type Answer, callOperation } from '@/app/call-operation';
import type { InputOf } from '@/lib/model/contract';

export async function addUser(input: InputOf<'addUser'>): Answer<'addUser'> {
  return callOperation('addUser', input);
}

export async function setUserRole(input: InputOf<'setUserRole'>): Answer<'setUserRole'> {
  return callOperation('setUserRole', input);
}

export async function resetPassword(input: InputOf<'resetPassword'>): Answer<'resetPassword'> {
  return callOperation('resetPassword', input);
}

export async function removeUser(input: InputOf<'removeUser'>): Answer<'removeUser'> {
  return callOperation('removeUser', input);
}

export async function createToken(input: InputOf<'createToken'>): Answer<'createToken'> {
  return callOperation('createToken', input);
}

export async function revokeToken(input: InputOf<'revokeToken'>): Answer<'revokeToken'> {
  return callOperation('revokeToken', input);
}

export async function saveSingleSignOn(input: InputOf<'saveSingleSignOn'>): Answer<'saveSingleSignOn'> {
  return callOperation('saveSingleSignOn', input);
}

export async function removeSingleSignOn(input: InputOf<'removeSingleSignOn'>): Answer<'removeSingleSignOn'> {
  return callOperation('removeSingleSignOn', input);
}
