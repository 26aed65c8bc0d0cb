import type { Vault } from '@/db/store/vault';

type Purpose = 'known-browser' | 'single-sign-on';

/** For a value that a browser keeps and can neither read nor change. */
export function sealCookie(vault: Vault, purpose: Purpose, value: object): string {
  return Buffer.from(vault.seal({ purpose, value }), 'base64').toString('base64url');
}

/** Undefined unless this installation sealed it for this purpose. */
export function openCookie<Value>(vault: Vault, purpose: Purpose, cookie: string | undefined): Value | undefined {
  try {
    const sealed = vault.open<{ purpose: Purpose; value: Value }>(cookie ?? '');
    return sealed.purpose === purpose ? sealed.value : undefined;
  } catch {
    return undefined;
  }
}
