import { createPrivateKey, generateKeyPair, type KeyObject, randomBytes, X509Certificate } from 'node:crypto';
import { promisify } from 'node:util';
import forge from 'node-forge';
import type { Block } from './armour';
import { type Bundle, readDer } from './der-bundle';
import { type KeyMaterial, type KeyRequest, keyRefusal, passphraseRefusal } from './key-material';

const dayMs = 86_400_000;

function materialOf(certificate: X509Certificate, privateKey?: KeyObject): KeyMaterial {
  const { asymmetricKeyType: type = '', asymmetricKeyDetails: details } = certificate.publicKey;
  const id = certificate.fingerprint256.replaceAll(':', '');
  return {
    id,
    kind: 'x509',
    fingerprint: id,
    subject: (certificate.subject ?? '').split('\n').join(', '),
    algorithm: `${type.toUpperCase()} ${details?.modulusLength ?? details?.namedCurve ?? ''}`.trim(),
    canEncrypt: type === 'rsa',
    canSign: true,
    expiresAt: Date.parse(certificate.validTo),
    publicKey: certificate.toString(),
    privateKey: privateKey?.export({ type: 'pkcs8', format: 'pem' }).toString(),
  };
}

function readPem(blocks: Block[], passphrase: string): Bundle {
  const bundle: Bundle = { certificates: [], privateKeys: [] };
  for (const { label, text } of blocks) {
    if (label.endsWith('PRIVATE KEY')) {
      try {
        bundle.privateKeys.push(createPrivateKey({ key: text, passphrase }));
      } catch (error) {
        throw text.includes('ENCRYPTED') ? passphraseRefusal(passphrase) : error;
      }
    } else if (/CERTIFICATE$|PKCS/.test(label)) {
      // Windows labels a p7b CERTIFICATE too.
      const der = Buffer.from(text.replace(/-----.*-----/g, ''), 'base64');
      bundle.certificates.push(...readDer(der, passphrase).certificates);
    }
  }
  return bundle;
}

/** Of a chain it keeps the certificate that has the private key, or else the one that issued no other. */
export function readCertificate(source: Block[] | Buffer, passphrase: string): KeyMaterial {
  const bundle = Array.isArray(source) ? readPem(source, passphrase) : readDer(source, passphrase);
  const certificates = [...new Map(bundle.certificates.map((one) => [one.fingerprint256, one])).values()];
  if (certificates.length === 0) throw keyRefusal('key-unreadable');
  const [privateKey] = bundle.privateKeys;
  const leaves = certificates.filter((one) =>
    privateKey
      ? one.checkPrivateKey(privateKey)
      : !certificates.some((other) => other !== one && other.issuer === one.subject && other.subject !== one.subject),
  );
  const count = Math.max(leaves.length, bundle.privateKeys.length);
  if (count > 1) throw keyRefusal('key-several', { count });
  if (!leaves[0]) throw keyRefusal(privateKey ? 'key-mismatch' : 'key-unreadable');
  return materialOf(leaves[0], privateKey);
}

/** Self-signed, for signing and encrypting. It is valid from the day before, for a partner whose clock is behind. */
export async function makeCertificate({ name, bits = 2048, validDays = 1095, now }: KeyRequest): Promise<KeyMaterial> {
  const { privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: bits });
  const signer = forge.pki.privateKeyFromPem(privateKey.export({ type: 'pkcs1', format: 'pem' }).toString());
  const certificate = forge.pki.createCertificate();
  certificate.publicKey = forge.pki.setRsaPublicKey(signer.n, signer.e);
  // The first byte keeps it positive, and as short as DER demands.
  certificate.serialNumber = `01${randomBytes(15).toString('hex')}`;
  certificate.validity.notBefore = new Date(now - dayMs);
  certificate.validity.notAfter = new Date(now + validDays * dayMs);
  const valueTagClass = forge.asn1.Type.UTF8 as number;
  const subject = [{ name: 'commonName', value: [...name].slice(0, 64).join(''), valueTagClass }];
  certificate.setSubject(subject);
  certificate.setIssuer(subject);
  certificate.setExtensions([
    { name: 'basicConstraints', cA: false },
    { name: 'keyUsage', digitalSignature: true, nonRepudiation: true, keyEncipherment: true, dataEncipherment: true },
    { name: 'subjectKeyIdentifier' },
  ]);
  certificate.sign(signer, forge.md.sha256.create());
  return materialOf(new X509Certificate(forge.pki.certificateToPem(certificate)), privateKey);
}
