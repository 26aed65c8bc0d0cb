import { addGuess, closeOldWindows, readGuesses, takeBackGuess } from '@/db/access/guesses';
import type { User } from '@/db/access/users';
import type { Store } from '@/db/store/store';
import { Problem } from '@/lib/model/problem';
import { isPasswordOf } from './passwords';

/** `browser` names one in which this user has logged in before. */
type Guess = { email: string; user: User | undefined; password: string; address?: string; browser?: string };

const windowMs = 60_000;
const maxPerAddressAndAccount = 5;
const maxPerAddress = 20;
const maxPerAccount = 20;

function limitsOn({ email, user, address = '', browser }: Guess): Map<string, number> {
  // Such a browser has counts of its own, which nobody else's guesses fill.
  if (browser) {
    return new Map([
      [`browser ${browser} ${email}`, maxPerAddressAndAccount],
      [`browsers ${email}`, maxPerAccount],
    ]);
  }
  const limits = new Map([
    [`pair ${address} ${email}`, maxPerAddressAndAccount],
    [`address ${address}`, maxPerAddress],
  ]);
  return user?.lastLoginAddress === address ? limits : limits.set(`account ${email}`, maxPerAccount);
}

/** Checks a password, unless too many wrong ones came this minute, on any instance. */
export async function isRightGuess(store: Store, guess: Guess): Promise<boolean> {
  const limits = limitsOn(guess);
  const keys = [...limits.keys()];
  // Counted before it is checked, so that concurrent guesses cannot pass the limit together.
  const waitMs = await store.write(async (tx) => {
    await closeOldWindows(tx, windowMs);
    const full = (await readGuesses(tx, keys)).filter(({ key, count }) => count >= (limits.get(key) ?? 0));
    if (full.length === 0) await addGuess(tx, keys, windowMs);
    return Math.max(0, ...full.map(({ endsAt }) => endsAt - tx.now));
  });
  if (waitMs > 0) throw new Problem('rate-limited', 'too-many-logins', { seconds: Math.ceil(waitMs / 1000) });

  const isRight = await isPasswordOf(guess.user?.passwordHash, guess.password);
  if (isRight) await store.write((tx) => takeBackGuess(tx, keys));
  return isRight;
}
