import { createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto';
import { createSecureContext, type SecureContext } from 'node:tls';
import type { Phrase } from '@/lib/model/problem';

export type TlsSettings = {
  caCertificate: string;
  clientCertificate?: string;
  clientKey?: string;
  clientKeyPassphrase?: string;
};

/** A port's own CA takes the place of the public ones. It may be a root, an intermediate or the server's own. */
export function secureContextFor(settings: TlsSettings, ecdhCurve?: string): SecureContext {
  return createSecureContext({
    ecdhCurve,
    ca: settings.caCertificate || undefined,
    allowPartialTrustChain: settings.caCertificate !== '',
    cert: settings.clientCertificate || undefined,
    key: settings.clientKey || undefined,
    passphrase: settings.clientKeyPassphrase || undefined,
  });
}

export async function checkCertificates(settings: TlsSettings): Promise<Record<string, Phrase>> {
  const problems: Record<string, Phrase> = {};
  for (const name of ['caCertificate', 'clientCertificate'] as const) {
    if (settings[name] && !areCertificates(settings[name])) problems[name] = { code: 'certificate-unreadable' };
  }
  if (!settings.clientKey || !settings.clientCertificate || problems.clientCertificate) return problems;

  const key = readKey(settings.clientKey, settings.clientKeyPassphrase ?? '');
  if (!key && settings.clientKey.includes('ENCRYPTED'))
    problems.clientKeyPassphrase = { code: 'client-key-passphrase' };
  else if (!key) problems.clientKey = { code: 'client-key-unreadable' };
  else if (!new X509Certificate(settings.clientCertificate).checkPrivateKey(key)) {
    problems.clientKey = { code: 'client-key-mismatch' };
  }
  return problems;
}

/** A private key beside them is refused too: certificates are not kept as secrets. */
function areCertificates(pem: string): boolean {
  const blocks = pem.split(/(?=-----BEGIN )/).filter((block) => block.startsWith('-----BEGIN '));
  try {
    return blocks.map((block) => new X509Certificate(block)).length > 0;
  } catch {
    return false;
  }
}

function readKey(key: string, passphrase: string): KeyObject | null {
  try {
    return createPrivateKey({ key, passphrase });
  } catch {
    return null;
  }
}
