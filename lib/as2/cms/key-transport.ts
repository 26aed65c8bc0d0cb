import { constants, createHmac, privateDecrypt, publicEncrypt } from 'node:crypto';
import { digestOf, maskParameters, oids } from './algorithms';
import { childrenOf, type Element, firstElement, isOid, notCms, octetsOf, tags } from './ber';
import type { Certificate, Identity } from './certificate';
import { der, derNull, sequence, smallInteger } from './der';

/** The RecipientInfo that gives `key` to the holder of the certificate. */
export function recipientInfo(key: Buffer, { publicKey, issuerAndSerial }: Certificate, usesOaep = false): Buffer {
  const padding = usesOaep ? constants.RSA_PKCS1_OAEP_PADDING : constants.RSA_PKCS1_PADDING;
  return sequence(
    smallInteger(0),
    issuerAndSerial,
    usesOaep ? sequence(oids.oaep, sequence(...maskParameters('sha256'))) : sequence(oids.rsa, derNull),
    der(tags.octets, publicEncrypt({ key: publicKey, padding, oaepHash: 'sha256' }, key)),
  );
}

type Naming = (id: Element, identity: Identity) => boolean;

/** The second is for senders that write the issuer's name anew, in other string types. */
const namings: Naming[] = [
  (id, { issuerAndSerial, keyIdentifier }) =>
    id.tag === tags.primitive0 ? keyIdentifier?.equals(id.content) === true : id.bytes.equals(issuerAndSerial),
  (id, { serial }) => id.tag === tags.sequence && childrenOf(id)[1]?.content.equals(serial) === true,
];

function findRecipient(recipients: Element, identities: Identity[]): [Identity, Element[]] {
  const infos = childrenOf(recipients, tags.set).flatMap((info) =>
    info.tag === tags.sequence ? [childrenOf(info)] : [],
  );
  for (const names of namings) {
    for (const identity of identities) {
      const info = infos.find(([, id]) => id && names(id, identity));
      if (info) return [identity, info];
    }
  }
  throw notCms();
}

/** All ones if the byte is zero, and otherwise zero. */
const ifZero = (byte: number): number => (byte - 1) >> 8;

/** Takes the key out of a PKCS#1 v1.5 block, or the substitute if the padding is wrong. No branch depends on the block. */
function unpadded(block: Buffer, substitute: Buffer): Buffer {
  const keyStart = block.length - substitute.length;
  let isGood = ifZero(block.readUInt8(0)) & ifZero(block.readUInt8(1) ^ 2) & ifZero(block.readUInt8(keyStart - 1));
  for (let at = 2; at < keyStart - 1; at++) isGood &= ~ifZero(block.readUInt8(at));
  return Buffer.from(substitute.map((byte, at) => (block.readUInt8(keyStart + at) & isGood) | (byte & ~isGood)));
}

function oaepDigestOf(parameters: Element | undefined): string | undefined {
  const [first] = parameters?.tag === tags.sequence ? childrenOf(parameters) : [];
  return first?.tag === tags.context0 ? digestOf(firstElement(first.content)) : 'sha1';
}

/**
 * The content key, for whichever of our certificates the message names. A key that does not decrypt gives a wrong key
 * and no error (RFC 3218), since telling the two apart would let a stranger use our private key.
 */
export function contentKey(recipients: Element, identities: Identity[], keyBytes: number): Buffer {
  const [{ privateKey: key, secret }, [, , algorithm, wrappedKey]] = findRecipient(recipients, identities);
  const encrypted = octetsOf(wrappedKey);
  const [scheme, parameters] = childrenOf(algorithm);
  const substitute = createHmac('sha256', secret)
    .update(Buffer.of(keyBytes))
    .update(encrypted)
    .digest()
    .subarray(0, keyBytes);
  try {
    if (!isOid(scheme, oids.oaep))
      return unpadded(privateDecrypt({ key, padding: constants.RSA_NO_PADDING }, encrypted), substitute);
    const decrypted = privateDecrypt({ key, oaepHash: oaepDigestOf(parameters) }, encrypted);
    return decrypted.length === keyBytes ? decrypted : substitute;
  } catch {
    // Without padding, this is only a number that is too large for the key, which anyone can see.
    return substitute;
  }
}
