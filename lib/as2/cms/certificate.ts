import { createPrivateKey, hash, type KeyObject, X509Certificate } from 'node:crypto';
import { oids } from './algorithms';
import { childrenOf, type Element, expectTag, firstElement, isOid, octetsOf, tags } from './ber';
import { sequence } from './der';

/** A certificate, with the ways in which CMS refers to it. */
export type Certificate = {
  x509: X509Certificate;
  pem: string;
  expiresAt: number;
  publicKey: KeyObject;
  issuerAndSerial: Buffer;
  serial: Buffer;
  keyIdentifier: Buffer | undefined;
};

/** One of our own certificates. `secret` is known only to whoever has the private key. */
export type Identity = Certificate & { privateKey: KeyObject; secret: Buffer };

function keyIdentifierIn(fields: Element[]): Buffer | undefined {
  const wrapper = fields.find(({ tag }) => tag === tags.context0 + 3);
  const extensions = wrapper ? childrenOf(firstElement(wrapper.content)).map((extension) => childrenOf(extension)) : [];
  const found = extensions.find(([id]) => isOid(id, oids.subjectKeyIdentifier));
  return found && firstElement(octetsOf(found.at(-1))).content;
}

export function readCertificate(pem: string): Certificate {
  const x509 = new X509Certificate(pem);
  const fields = childrenOf(childrenOf(firstElement(x509.raw))[0]);
  const [number, , issuer] = fields[0]?.tag === tags.context0 ? fields.slice(1) : fields;
  const serial = expectTag(number, tags.integer);
  return {
    x509,
    pem,
    expiresAt: Date.parse(x509.validTo),
    publicKey: x509.publicKey,
    issuerAndSerial: sequence(expectTag(issuer, tags.sequence).bytes, serial.bytes),
    serial: serial.content,
    keyIdentifier: keyIdentifierIn(fields),
  };
}

export function readIdentity(certificatePem: string, privateKeyPem: string): Identity {
  const privateKey = createPrivateKey(privateKeyPem);
  const secret = hash('sha256', privateKey.export({ type: 'pkcs8', format: 'der' }), 'buffer');
  return { ...readCertificate(certificatePem), privateKey, secret };
}
