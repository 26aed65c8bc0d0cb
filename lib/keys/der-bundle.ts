import { createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto';
import forge from 'node-forge';
import { keyRefusal, passphraseRefusal } from './key-material';

export type Bundle = { certificates: X509Certificate[]; privateKeys: KeyObject[] };

type Node = forge.asn1.Asn1;

const { asn1, pki, pkcs12 } = forge;
/** Tools use 2,000 to 100,000. They are worked through in JavaScript, which holds up the process. */
const mostIterations = 200_000;

const childrenOf = (node: Node | undefined): Node[] => (Array.isArray(node?.value) ? node.value : []);
const derOf = (node: Node): Buffer => Buffer.from(asn1.toDer(node).getBytes(), 'binary');

function openPfx(pfx: Node, passphrase: string): forge.pkcs12.Pkcs12Pfx {
  const iterations = childrenOf(childrenOf(pfx)[2])[2];
  if (iterations && asn1.derToInteger(iterations.value as string) > mostIterations) throw keyRefusal('key-costly');
  try {
    return pkcs12.pkcs12FromAsn1(pfx, false, passphrase);
  } catch (error) {
    if (/Invalid password/.test(String(error))) throw passphraseRefusal(passphrase);
    // The MAC fits. It takes the password as UTF-16 and AES takes it as UTF-8, where node-forge gives both the same text.
    const withoutMac = { ...pfx, value: childrenOf(pfx).slice(0, 2) };
    return pkcs12.pkcs12FromAsn1(withoutMac, false, forge.util.encodeUtf8(passphrase));
  }
}

function readPfx(pfx: Node, passphrase: string): Bundle {
  const bundle: Bundle = { certificates: [], privateKeys: [] };
  for (const bag of openPfx(pfx, passphrase).safeContents.flatMap(({ safeBags }) => safeBags)) {
    // node-forge parses only RSA, and leaves anything else as it came.
    if (bag.type === pki.oids.certBag) {
      bundle.certificates.push(new X509Certificate(derOf(bag.cert ? pki.certificateToAsn1(bag.cert) : bag.asn1)));
    } else {
      const key = derOf(bag.key ? pki.wrapRsaPrivateKey(pki.privateKeyToAsn1(bag.key)) : bag.asn1);
      bundle.privateKeys.push(createPrivateKey({ key, format: 'der', type: 'pkcs8' }));
    }
  }
  return bundle;
}

/** A certificate, a p7b or a pfx. They begin with a sequence, an object identifier and a number. */
export function readDer(der: Buffer, passphrase: string): Bundle {
  const options = { parseAllBytes: false, decodeBitStrings: false };
  const root = asn1.fromDer(der.toString('binary'), options as never);
  const [first, second] = childrenOf(root);
  if (first?.type === asn1.Type.INTEGER) return readPfx(root, passphrase);
  if (first?.type !== asn1.Type.OID) return { certificates: [new X509Certificate(der)], privateKeys: [] };
  const list = childrenOf(childrenOf(second)[0]).find(
    ({ tagClass, type }) => tagClass === asn1.Class.CONTEXT_SPECIFIC && type === 0,
  );
  return { certificates: childrenOf(list).map((node) => new X509Certificate(derOf(node))), privateKeys: [] };
}
