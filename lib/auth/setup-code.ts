import { countAdmins } from '@/db/access/users';
import { readFact, writeFact } from '@/db/facts';
import type { Db } from '@/db/store/connection';
import type { Store } from '@/db/store/store';
import { hashOfSecret, newSecret } from './secrets';

const factKey = 'setup-code';

export async function needsFirstAdmin(db: Db): Promise<boolean> {
  return (await countAdmins(db)) === 0;
}

/** The code of the one-time link, the same at each start and on each instance. Null once there is an admin. */
export function pendingSetupCode({ write, vault }: Store): Promise<string | null> {
  return write(async (tx) => {
    if (!(await needsFirstAdmin(tx))) return null;
    const sealed = (await readFact<string>(tx, factKey)) ?? vault.seal(newSecret());
    await writeFact(tx, factKey, sealed);
    return vault.open<string>(sealed);
  });
}

export async function isSetupCode({ read, vault }: Store, code: string): Promise<boolean> {
  const sealed = await readFact<string>(read, factKey);
  // Hashes are compared, so that the time taken says nothing of the code.
  return sealed !== undefined && hashOfSecret(vault.open<string>(sealed)) === hashOfSecret(code);
}
