import type { Socket } from 'node:net';
import type { Client, ParsedKey } from 'ssh2';

type Signer = (data: Buffer, done: (signature: Buffer) => void) => void;

/** ssh2's version is pinned, since this is not public. */
type Insides = {
  _remoteVer?: string;
  _protocol: { ping(): void; authPK(username: string, key: ParsedKey, algorithm?: string, sign?: Signer): void };
};

const hashByAlgorithm: Record<string, string> = {
  'ssh-rsa': 'sha1',
  'rsa-sha2-256': 'sha256',
  'rsa-sha2-512': 'sha512',
};

/** Other servers get the login that OpenSSH's own client would give them, since that is what they are tested with. */
function protocolIfOpenSsh(ssh: Client): Insides['_protocol'] | null {
  const { _remoteVer, _protocol } = ssh as unknown as Insides;
  return _remoteVer?.startsWith('OpenSSH') ? _protocol : null;
}

/** ssh2 asks whether a key would do before it signs. RFC 4252, section 7, lets a client spare that round trip. */
export function signWithoutAsking(ssh: Client): void {
  const protocol = protocolIfOpenSsh(ssh);
  if (!protocol) return;
  const request = protocol.authPK.bind(protocol);
  protocol.authPK = (username, key, algorithm) =>
    request(username, key, algorithm, (data, done) => {
      const signature: Buffer | Error = key.sign(data, algorithm && hashByAlgorithm[algorithm]);
      if (signature instanceof Error) throw signature;
      done(signature);
    });
}

/**
 * After a login OpenSSH announces its host keys, and then holds back its next packet until TCP has acknowledged them,
 * which a silent client does 40 ms late. A keep-alive request carries the acknowledgement at once.
 */
export function acknowledgeNextPacket(ssh: Client, socket: Socket): void {
  const protocol = protocolIfOpenSsh(ssh);
  if (protocol) socket.once('data', () => socket.writable && protocol.ping());
}
