import { removeKey, requireKey } from '@/db/keys/keys';
import { portsUsing } from '@/db/keys/uses';
import { appendAudit } from '@/db/records/append';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { namesOf } from '../ports/forwarding';

export const deleteKey: Handler<'deleteKey'> = ({ store, by }, { id }) =>
  store.write(async (tx) => {
    const { name, fingerprint } = await requireKey(tx, id);
    const ports = (await portsUsing(tx, [id])).get(id) ?? [];
    if (ports.length > 0) throw new Problem('conflict', 'key-in-use', { name, ports: namesOf(ports) });
    await removeKey(tx, id);
    await appendAudit(tx, by, 'key-deleted', null, { name, fingerprint });
    return {};
  });
