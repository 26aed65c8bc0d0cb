import { createMessage, decrypt, encrypt, generateKey, readMessage } from 'openpgp';

/** Before any test's fake clock, so that a key is valid on it and on the real one. */
const madeAt = new Date('2020-01-01');

/** The other side of a PGP exchange, with a key that is quick to make. */
export async function pgpPartner(name, options = {}) {
  const { privateKey, publicKey } = await generateKey({
    userIDs: [{ name }],
    date: madeAt,
    format: 'object',
    ...options,
  });
  return {
    id: publicKey.getFingerprint().toUpperCase(),
    privateKey,
    publicKey,
    async decrypt(binaryMessage, signer) {
      const { data } = await decrypt({
        message: await readMessage({ binaryMessage }),
        decryptionKeys: privateKey,
        verificationKeys: signer.publicKey,
        expectSigned: true,
        format: 'binary',
        date: null,
      });
      return Buffer.from(data);
    },
    async encrypt(content, recipient, changes = {}) {
      const message = await encrypt({
        message: await createMessage({ binary: Buffer.from(content) }),
        encryptionKeys: recipient.publicKey,
        signingKeys: privateKey,
        format: 'binary',
        date: madeAt,
        ...changes,
      });
      return Buffer.from(message);
    },
  };
}

/** Imports our key and a bank's public one, and gives the settings of a port that uses all of PGP with it. */
export async function pgpParties(importKey, bankOptions = {}) {
  const [us, bank] = await Promise.all([pgpPartner('Us'), pgpPartner('Bank', bankOptions)]);
  await importKey({ text: us.privateKey.armor() });
  await importKey({ text: bank.publicKey.armor() });
  return { us, bank, pgp: { encryptTo: [bank.id], signWith: us.id, decryptWith: [us.id], verifyWith: [bank.id] } };
}
