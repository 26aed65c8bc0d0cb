import { createInterface } from 'node:readline';
import type { Role } from '@/lib/model/actor';
import type { ScopeFields } from '@/lib/model/scope';
import { callLocally } from './call-locally';
import type { StoreFlags } from './options';

async function askPassword(): Promise<string> {
  const { default: ask } = await import('@inquirer/password');
  const password = await ask({ message: 'Password:' });
  if (password !== (await ask({ message: 'Once more:' }))) throw new Error('The two passwords differ.');
  return password;
}

async function firstLineOfInput(): Promise<string> {
  for await (const line of createInterface({ input: process.stdin })) {
    process.stdin.destroy();
    // PowerShell puts a byte order mark before what it pipes.
    return line.replace(/^\ufeff/, '');
  }
  throw new Error('No password came on standard input.');
}

const readPassword = process.stdin.isTTY ? askPassword : firstLineOfInput;

export async function addUser(email: string, flags: StoreFlags & ScopeFields & { role: Role }): Promise<void> {
  const { role, ports, partners } = flags;
  const user = await callLocally(flags, 'addUser', { email, role, ports, partners, password: await readPassword() });
  console.log(`Added ${user.email} as ${user.role}.`);
}

export async function resetPassword(email: string, flags: StoreFlags): Promise<void> {
  await callLocally(flags, 'resetPassword', { email, password: await readPassword() });
  console.log(`Set the password of ${email}, and signed them out.`);
}

export async function allowPasswords(flags: StoreFlags): Promise<void> {
  const { allowsPasswords } = await callLocally(flags, 'getLoginMethods', {});
  if (!allowsPasswords) await callLocally(flags, 'saveSingleSignOn', { allowsPasswords: true });
  console.log('Passwords are on. To give someone one, run “breakwater user reset-password EMAIL”.');
}
