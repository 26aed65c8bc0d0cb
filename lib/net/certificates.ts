import { createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto';
import {
  type ConnectionOptions,
  checkServerIdentity,
  createSecureContext,
  type PeerCertificate,
  rootCertificates,
  type SecureContext,
} from 'node:tls';
import type { Phrase } from '@/lib/model/problem';

export type TlsSettings = {
  caCertificate: string;
  /** For a host that is not the partner's own, such as its identity provider. */
  keepsPublicCas?: boolean;
  clientCertificate?: string;
  clientKey?: string;
  clientKeyPassphrase?: string;
  /** Called at each full handshake with a server that is trusted. */
  onCertificate?(host: string, certificate: PeerCertificate): void;
};

/** What each context was given: the fingerprints of its certificates, and its listener. */
const given = new WeakMap<SecureContext, { fingerprints: string[] } & Pick<TlsSettings, 'onCertificate'>>();

/** A port's own CA takes the place of the public ones. It may be a root, an intermediate or the server's own. */
export function secureContextFor(settings: TlsSettings, ecdhCurve?: string): SecureContext {
  const { caCertificate, keepsPublicCas } = settings;
  const context = createSecureContext({
    ecdhCurve,
    ca: caCertificate ? [caCertificate, ...(keepsPublicCas ? rootCertificates : [])] : undefined,
    allowPartialTrustChain: caCertificate !== '',
    cert: settings.clientCertificate || undefined,
    key: settings.clientKey || undefined,
    passphrase: settings.clientKeyPassphrase || undefined,
  });
  const fingerprints = readCertificates(caCertificate).map(({ fingerprint256 }) => fingerprint256);
  given.set(context, { fingerprints, onCertificate: settings.onCertificate });
  return context;
}

/** A server whose very certificate the port holds has proved who it is, whatever name is in it. */
export function trustOptions(
  secureContext: SecureContext,
): Pick<ConnectionOptions, 'secureContext' | 'checkServerIdentity'> {
  return {
    secureContext,
    checkServerIdentity(host, certificate) {
      const { fingerprints = [], onCertificate } = given.get(secureContext) ?? {};
      const mismatch = fingerprints.includes(certificate.fingerprint256)
        ? undefined
        : checkServerIdentity(host, certificate);
      if (!mismatch) onCertificate?.(host, certificate);
      return mismatch;
    },
  };
}

export async function checkCertificates(settings: TlsSettings): Promise<Record<string, Phrase>> {
  const problems: Record<string, Phrase> = {};
  for (const name of ['caCertificate', 'clientCertificate'] as const) {
    if (settings[name] && readCertificates(settings[name]).length === 0)
      problems[name] = { code: 'certificate-unreadable' };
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

/** None if any block is not a certificate. That goes for a private key too: certificates are not kept as secrets. */
export function readCertificates(pem: string): X509Certificate[] {
  const blocks = pem.split(/(?=-----BEGIN )/).filter((block) => block.startsWith('-----BEGIN '));
  try {
    return blocks.map((block) => new X509Certificate(block));
  } catch {
    return [];
  }
}

function readKey(key: string, passphrase: string): KeyObject | null {
  try {
    return createPrivateKey({ key, passphrase });
  } catch {
    return null;
  }
}
