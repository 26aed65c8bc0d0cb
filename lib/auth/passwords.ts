import { randomBytes, type ScryptOptions, scrypt, timingSafeEqual } from 'node:crypto';

const cost = { N: 2 ** 14, r: 8, p: 5 };
const keyBytes = 32;

let queueTail: Promise<unknown> = Promise.resolve();

/** One at a time: each takes 16 MiB and a core, and a flood of logins must not starve the transfers. */
function deriveKey(password: string, salt: string, options: ScryptOptions): Promise<Buffer> {
  const derive = (): Promise<Buffer> =>
    new Promise((resolve, reject) => {
      // An input method may type the same letters in another form.
      scrypt(password.normalize('NFKC'), salt, keyBytes, options, (error, key) =>
        error ? reject(error) : resolve(key),
      );
    });
  const key = queueTail.then(derive, derive);
  queueTail = key;
  return key;
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('base64url');
  const key = await deriveKey(password, salt, cost);
  return ['scrypt', cost.N, cost.r, cost.p, salt, key.toString('base64url')].join('$');
}

/** With no stored hash it takes as long, so that the time does not tell which accounts exist. */
export async function isPasswordOf(storedHash: string | undefined, password: string): Promise<boolean> {
  if (!storedHash) return hashPassword(password).then(() => false);
  const [, N, r, p, salt = '', expected = ''] = storedHash.split('$');
  const key = await deriveKey(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(key, Buffer.from(expected, 'base64url'));
}
