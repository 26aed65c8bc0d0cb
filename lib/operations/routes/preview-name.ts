import { requirePort, type StoredPort } from '@/db/ports/load';
import { newFileId } from '@/db/queue/enqueue';
import { nextNumber } from '@/db/queue/rules';
import type { Store } from '@/db/store/store';
import { isTooLong, type NamedFile, namerOf, namingOf } from '@/lib/model/name-template';
import type { Automation } from '@/lib/model/port';
import type { Handler } from '../context';

/** The name that the port's next file would get. It uses up no number. */
export async function nextNameOn(
  { read, clock }: Store,
  port: StoredPort,
  file: Pick<NamedFile, 'name' | 'folder'>,
  automation: Automation = port.options.automation,
): Promise<string> {
  const nameOf = namerOf(namingOf(port.type, automation), clock.now());
  return nameOf({ ...file, id: newFileId(clock.now()), number: await nextNumber(read, port.id) });
}

export const previewName: Handler<'previewName'> = async ({ store }, { portId, name, folder, ...edits }) => {
  const port = await requirePort(store.read, portId);
  const saved = port.options.automation;
  const { nameTemplate = saved.nameTemplate, timeZone = saved.timeZone } = edits;
  const given = await nextNameOn(store, port, { name, folder }, { ...saved, nameTemplate, timeZone });
  return { name: given, isTooLong: isTooLong(given) };
};
