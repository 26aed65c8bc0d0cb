import { saveRestore, unreleasedRestore } from '@/db/backup/restore';
import { appendAudit, appendLog } from '@/db/records/append';
import type { Handler } from '../context';

export const releaseRestore: Handler<'releaseRestore'> = ({ store, by }) =>
  store.write(async (tx) => {
    const restore = await unreleasedRestore(tx);
    if (!restore) return { released: false };
    await saveRestore(tx, { ...restore, releasedAt: tx.now });
    await appendLog(tx, null, { code: 'restore-released' });
    await appendAudit(tx, by, 'restore-released', null);
    return { released: true };
  });
