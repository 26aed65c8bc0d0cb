import { constants, createHash, createVerify, type VerifyKeyObjectInput, verify } from 'node:crypto';
import { Malformed, MessageRefused } from '../failure';
import { structureLimits } from '../limits';
import type { Digest, Mic } from '../mic';
import { digestOf, oids } from './algorithms';
import { childrenOf, type Element, firstElement, isOid, notCms, octetsOf, tags } from './ber';
import type { Certificate } from './certificate';
import { der } from './der';

type Signer = { digest: Digest | undefined; attributes: Element | undefined; usesPss: boolean; signature: Buffer };

/** What was signed. `known` is the digest that was taken on the way; for any other, `replay` reads it again. */
export type SignedContent = { known?: Mic; replay(observe: (chunk: Buffer) => void): Promise<void> };

export type Verified = { mic: Mic; certificate: Certificate };

function signersOf(signature: Buffer): Signer[] {
  const [type, wrapper] = childrenOf(firstElement(signature));
  if (!isOid(type, oids.signedData)) throw notCms();
  const signers = childrenOf(childrenOf(childrenOf(wrapper, tags.context0)[0]).at(-1), tags.set);
  if (signers.length > structureLimits.signers) throw new Malformed('The signature has too many signers.');
  return signers.map((signer) => {
    const [, , digest, ...rest] = childrenOf(signer);
    const attributes = rest[0]?.tag === tags.context0 ? rest.shift() : undefined;
    const usesPss = isOid(childrenOf(rest[0])[0], oids.pss);
    return { digest: digestOf(digest), attributes, usesPss, signature: octetsOf(rest[1]) };
  });
}

function keyFor({ publicKey }: Certificate, { usesPss }: Signer): VerifyKeyObjectInput {
  return usesPss ? { key: publicKey, padding: constants.RSA_PKCS1_PSS_PADDING } : { key: publicKey };
}

/** OpenSSL throws where a signature cannot be of that kind of key at all. */
function holds(check: () => boolean): boolean {
  try {
    return check();
  } catch {
    return false;
  }
}

function signedDigestIn(attributes: Element): string {
  for (const attribute of childrenOf(attributes, tags.context0)) {
    if (isOid(firstElement(attribute.content), oids.messageDigest))
      return octetsOf(childrenOf(childrenOf(attribute)[1], tags.set)[0]).toString('base64');
  }
  throw notCms();
}

async function hashed(content: SignedContent, digest: Digest, observe?: (chunk: Buffer) => void): Promise<Mic> {
  const hash = createHash(digest);
  await content.replay((chunk) => {
    hash.update(chunk);
    observe?.(chunk);
  });
  return { digest, value: hash.digest('base64') };
}

async function verifySigner(
  signer: Signer,
  digest: Digest,
  content: SignedContent,
  trusted: Certificate[],
): Promise<Verified | undefined> {
  const { attributes, signature } = signer;
  if (!attributes) {
    const verifiers = trusted.map((certificate) => ({ certificate, verifier: createVerify(digest) }));
    const mic = await hashed(content, digest, (chunk) => {
      for (const { verifier } of verifiers) verifier.update(chunk);
    });
    const found = verifiers.find(({ certificate, verifier }) =>
      holds(() => verifier.verify(keyFor(certificate, signer), signature)),
    );
    return found && { mic, certificate: found.certificate };
  }
  const signed = der(tags.set, attributes.content);
  const certificate = trusted.find((one) => holds(() => verify(digest, signed, keyFor(one, signer), signature)));
  if (!certificate) return undefined;
  const mic = content.known?.digest === digest ? content.known : await hashed(content, digest);
  if (mic.value === signedDigestIn(attributes)) return { mic, certificate };
  throw new MessageRefused('integrity-check-failed', 'The content is not what was signed.');
}

/** Checks a detached signature against `trusted` alone. The certificates that it carries prove nothing. */
export async function verifyDetached(
  signature: Buffer,
  content: SignedContent,
  trusted: Certificate[],
): Promise<Verified> {
  for (const signer of signersOf(signature)) {
    // Anyone who can get one text signed with MD5 can forge another.
    if (!signer.digest || signer.digest === 'md5')
      throw new MessageRefused('authentication-failed', 'The signature must use SHA-1 or SHA-2.');
    const verified = await verifySigner(signer, signer.digest, content, trusted);
    if (verified) return verified;
  }
  throw new MessageRefused('authentication-failed', 'The signature matches no certificate that is set for the sender.');
}
