import { constants, sign } from 'node:crypto';
import { promisify } from 'node:util';
import type { Digest } from '../mic';
import { digestAlgorithm, maskParameters, oids } from './algorithms';
import { firstElement, tags } from './ber';
import type { Identity } from './certificate';
import { der, derNull, sequence, set, smallInteger, time } from './der';

export type Signing = { identity: Identity; digest: Digest; usesPss?: boolean; now: number };

const signOffThread = promisify(sign);

/**
 * A detached SignedData for content with this digest. It has the three usual attributes and no other, since some
 * products fail a signature with RFC 6211's.
 */
export async function signDetached(
  contentDigest: Buffer,
  { identity, digest, usesPss, now }: Signing,
): Promise<Buffer> {
  const attributes = set(
    sequence(oids.contentType, set(oids.data)),
    sequence(oids.signingTime, set(time(now))),
    sequence(oids.messageDigest, set(der(tags.octets, contentDigest))),
  );
  const saltLength = contentDigest.length;
  const padding = usesPss ? constants.RSA_PKCS1_PSS_PADDING : constants.RSA_PKCS1_PADDING;
  const signature = await signOffThread(digest, attributes, { key: identity.privateKey, padding, saltLength });
  const salt = digest === 'sha1' ? [] : [der(tags.context0 + 2, smallInteger(saltLength))];
  const signer = sequence(
    smallInteger(1),
    identity.issuerAndSerial,
    digestAlgorithm(digest),
    der(tags.context0, firstElement(attributes).content),
    usesPss ? sequence(oids.pss, sequence(...maskParameters(digest), ...salt)) : sequence(oids.rsa, derNull),
    der(tags.octets, signature),
  );
  const signedData = sequence(
    smallInteger(1),
    set(digestAlgorithm(digest)),
    sequence(oids.data),
    der(tags.context0, identity.x509.raw),
    set(signer),
  );
  return sequence(oids.signedData, der(tags.context0, signedData));
}
