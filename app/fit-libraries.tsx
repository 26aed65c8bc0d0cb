import { headers } from 'next/headers';
import type { ReactNode } from 'react';

/**
 * The toasts and the dialogs' scroll lock add style elements, and the first has no option for a nonce. Only a trusted
 * script can create an element, so the policy loses nothing. zod would try `eval`, which the browser reports.
 */
const source = `{
  const { nonce } = document.currentScript;
  const create = document.createElement.bind(document);
  document.createElement = (tag, options) => Object.assign(create(tag, options), tag === 'style' && { nonce });
  globalThis.__zod_globalConfig = { jitless: true };
}`;

/** Makes the libraries that load after it keep to the content security policy. */
export async function FitLibrariesToPolicy(): Promise<ReactNode> {
  const nonce = (await headers()).get('x-nonce') ?? undefined;
  // The browser hides a nonce from the attribute, which React would take for a mismatch.
  return (
    <script nonce={nonce} suppressHydrationWarning>
      {source}
    </script>
  );
}
