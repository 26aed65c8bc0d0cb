import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** In PEM, under the names that Node's TLS options use. */
export type KeyPair = { cert: string; key: string };

export type Certificates = {
  /** The private CA that signed all the others but `selfSigned`. */
  ca: string;
  /** For localhost and 127.0.0.1, as is `expired`. */
  valid: KeyPair;
  expired: KeyPair;
  wrongName: KeyPair;
  /** Signed by itself, and not for the host's name, as FileZilla Server makes them. */
  selfSigned: KeyPair;
  client: KeyPair;
};

export const expiredAt = '2020-03-03T12:00:00.000Z';

const config = `
[ca]
default_ca = test
[test]
database = index.txt
new_certs_dir = .
rand_serial = yes
unique_subject = no
default_md = sha256
policy = policy
copy_extensions = copy
[policy]
commonName = supplied
`;

let made: Certificates | undefined;

/** Made with the openssl command on first use, so that the repository holds no key and nothing in it expires. */
export function certificates(): Certificates {
  made ??= makeCertificates();
  return made;
}

function makeCertificates(): Certificates {
  const cwd = mkdtempSync(join(tmpdir(), 'breakwater-certificates-'));
  const openssl = (command: string) => execFileSync('openssl', command.split(' '), { cwd, stdio: 'pipe' });
  const stamp = (time: string | number) => `${new Date(time).toISOString().replace(/\D/g, '').slice(0, 14)}Z`;

  function issue(name: string, extension: string, validTo: string | number = Date.now() + 30 * 86_400_000): KeyPair {
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const key = privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
    writeFileSync(join(cwd, `${name}.key`), key);
    openssl(`req -new -key ${name}.key -subj /CN=breakwater-test-${name} -addext ${extension} -out ${name}.csr`);
    const signer =
      name === 'ca' || name === 'self-signed' ? `-selfsign -keyfile ${name}.key` : '-cert ca.pem -keyfile ca.key';
    const dates = `-startdate ${stamp('2020-01-01')} -enddate ${stamp(validTo)}`;
    openssl(`ca -batch -notext -config ca.cnf ${signer} ${dates} -in ${name}.csr -out ${name}.pem`);
    return { key, cert: readFileSync(join(cwd, `${name}.pem`), 'utf8') };
  }

  try {
    writeFileSync(join(cwd, 'ca.cnf'), config);
    writeFileSync(join(cwd, 'index.txt'), '');
    const loopback = 'subjectAltName=DNS:localhost,IP:127.0.0.1';
    return {
      ca: issue('ca', 'basicConstraints=critical,CA:TRUE').cert,
      valid: issue('valid', loopback),
      expired: issue('expired', loopback, expiredAt),
      wrongName: issue('wrong-name', 'subjectAltName=DNS:other.example.com'),
      selfSigned: issue('self-signed', 'keyUsage=digitalSignature'),
      client: issue('client', 'extendedKeyUsage=clientAuth'),
    };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
