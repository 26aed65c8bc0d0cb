import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createSecureContext } from 'node:tls';
import { StartError } from '@/db/store/errors';
import type { Clock } from '@/lib/model/clock';
import type { Log } from './log';

type TlsPaths = { certPath: string; keyPath: string };
type TlsPair = { cert: string; key: string };

/** The files are read, not watched: renewal tools swap symbolic links and mounts, which a watcher misses. */
const tlsCheckEveryMs = 5000;

function readPem(path: string, flag: string): Promise<string> {
  return readFile(path, 'utf8').catch(({ code }) => {
    throw new StartError(`The file of ${flag}, ${path}, ${code === 'ENOENT' ? 'does not exist' : 'cannot be read'}.`);
  });
}

async function readPair({ certPath, keyPath }: TlsPaths): Promise<TlsPair> {
  return { cert: await readPem(certPath, '--tls-cert'), key: await readPem(keyPath, '--tls-key') };
}

function parsed<Value>(parse: () => Value, refusal: string): Value {
  try {
    return parse();
  } catch {
    throw new StartError(refusal);
  }
}

/** Throws unless a listener can use the pair. Answers with the server's own certificate. */
function check({ cert, key }: TlsPair, { certPath, keyPath }: TlsPaths): X509Certificate {
  const certificate = parsed(() => new X509Certificate(cert), `${certPath} holds no whole certificate in PEM.`);
  // OpenSSL takes a chain that is cut inside a BEGIN line for a shorter chain.
  if (/^-----(B|$)/m.test(cert.split(/-----END [^-]+-----/).at(-1) ?? ''))
    throw new StartError(`${certPath} ends in the middle of a certificate.`);
  const privateKey = parsed(
    () => createPrivateKey({ key, passphrase: '' }),
    `${keyPath} holds no whole private key in PEM, or one with a passphrase.`,
  );
  if (!certificate.checkPrivateKey(privateKey))
    throw new StartError(`The key in ${keyPath} does not belong to the first certificate in ${certPath}.`);
  try {
    createSecureContext({ cert, key });
  } catch (error) {
    throw new StartError(`The certificate in ${certPath} cannot be used: ${(error as Error).message}.`);
  }
  return certificate;
}

export async function loadTlsPair(paths: TlsPaths): Promise<TlsPair> {
  const pair = await readPair(paths);
  check(pair, paths);
  return pair;
}

const isSame = (one: TlsPair, other: TlsPair): boolean => one.cert === other.cert && one.key === other.key;

type Renewal = { paths: TlsPaths; current: TlsPair; clock: Clock; log: Log; use(pair: TlsPair): void };

/** Hands on each new pair that is usable. Until there is one, the old stays in use. Answers with a way to stop. */
export function followRenewals({ paths, current, clock, log, use }: Renewal): () => void {
  let [inUse, lastRead] = [current, current];
  let lastRefusal = '';

  async function look(): Promise<void> {
    const [before, pair] = [lastRead, await readPair(paths)];
    lastRead = pair;
    // A chain that is half written can be valid, so the files must be the same at two looks in a row.
    if (!isSame(pair, before)) return;
    if (!isSame(pair, inUse)) {
      const expiresAt = new Date(check(pair, paths).validTo).toISOString();
      use(pair);
      inUse = pair;
      log.info({ code: 'tls-renewed', expiresAt }, `Now using the new TLS certificate, valid until ${expiresAt}.`);
    }
    lastRefusal = '';
  }

  function warnOnce({ message }: Error): void {
    if (message !== lastRefusal) log.warn({ code: 'tls-not-renewed' }, `${message} The last certificate stays in use.`);
    lastRefusal = message;
  }

  let isStopped = false;
  let cancel = clock.after(tlsCheckEveryMs, lookAndRepeat);
  async function lookAndRepeat(): Promise<void> {
    await look().catch(warnOnce);
    if (!isStopped) cancel = clock.after(tlsCheckEveryMs, lookAndRepeat);
  }
  return () => {
    isStopped = true;
    cancel();
  };
}
