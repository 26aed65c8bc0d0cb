export const keyErrors = {
  'file-still-rejected': '{name} was checked again, and is still in Error. {cause}',
  'key-not-found': 'There is no key {id}.',
  'key-in-use': 'The key {name} is used by {ports}. Take it out of their settings first.',
};

export const keyFields = {
  'key-unreadable':
    'This is no key or certificate that Breakwater can read. It takes PGP keys, certificates (PEM, DER, p7b, pfx) and SSH keys. Paste all of it, with its BEGIN and END lines.',
  'key-several': 'This holds {count, number} keys. Import them one at a time.',
  'key-mismatch': 'The private key belongs to none of the certificates that came with it.',
  'key-costly': 'This pfx file takes too long to unlock. Export it again with at most 200,000 iterations, or as PEM.',
  'key-passphrase-needed': 'This key is locked. Enter its passphrase.',
  'key-passphrase-wrong': 'This passphrase does not unlock the key.',
  'key-text-or-file': 'Give either text or base64, not both.',
  'key-unknown': 'There is no key {id}. Add it on the Keys page first.',
  'key-wrong-kind': '{name} is not {kind, select, pgp {a PGP key} x509 {a certificate} other {an SSH key}}.',
  'key-needs-private': 'Breakwater has only the public half of {name}. Choose a key of your own.',
  'key-cannot':
    '{name} cannot {purpose, select, encrypt {be encrypted to} other {sign}}: it was not made for that, or has been revoked.',
  'needs-verify-key': 'Choose a key to verify with too. Nothing else shows that such a file is whole.',
};

export const keyAudit = {
  'key-imported': 'Imported the key {name} ({fingerprint}).',
  'key-made': 'Generated the key {name} ({fingerprint}).',
  'key-updated': 'Updated the key {name} ({fingerprint}) by an import.',
  'key-renamed': 'Renamed the key {from} to {name}.',
  'key-deleted': 'Deleted the key {name} ({fingerprint}).',
};
