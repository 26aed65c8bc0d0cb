import type { Algorithms, CipherAlgorithm, KexAlgorithm } from 'ssh2';
import type { Cause } from '@/lib/model/cause';
import type { SftpSettings } from '@/lib/model/port-types/sftp';

/** AES-GCM first: it is the fastest with ssh2's native binding, and by far the fastest without it. */
const ciphers: CipherAlgorithm[] = [
  'aes128-gcm@openssh.com',
  'aes256-gcm@openssh.com',
  'aes128-ctr',
  'aes192-ctr',
  'aes256-ctr',
  'chacha20-poly1305@openssh.com',
];

const legacyCiphers: CipherAlgorithm[] = ['aes256-cbc', 'aes192-cbc', 'aes128-cbc', '3des-cbc'];

const legacyKeyExchanges: KexAlgorithm[] = [
  'diffie-hellman-group14-sha1',
  'diffie-hellman-group-exchange-sha1',
  'diffie-hellman-group1-sha1',
];

/** Legacy algorithms come last, so a server that has a current one still uses it. */
export function algorithmsFor({ legacyAlgorithms }: SftpSettings): Algorithms {
  if (!legacyAlgorithms) return { cipher: ciphers, compress: ['none'] };
  const kex = { append: legacyKeyExchanges, prepend: [], remove: [] };
  return { cipher: [...ciphers, ...legacyCiphers], kex, compress: ['none'] };
}

/** For ssh2's error when the two sides have no algorithm of some kind in common. */
export function mismatchReason({ message }: Error, { legacyAlgorithms }: SftpSettings): Cause['reason'] {
  if (!message.includes('no matching')) return undefined;
  return !legacyAlgorithms && /key exchange|cipher/.test(message) ? 'legacy-algorithms' : 'no-common-algorithm';
}
