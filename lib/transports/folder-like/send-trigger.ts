import { hash } from 'node:crypto';
import { fileNameSchema } from '@/lib/model/file-name';
import { triggerNameOf } from '@/lib/model/trigger-name';
import type { OutgoingFile } from '../transport';
import type { Target } from './final-name';

const bytes = Buffer.alloc(0);
const emptyFile = { size: 0, sha256: hash('sha256', bytes), content: { bytes }, mayHaveLanded: false };

/** Before a file goes. A trigger from an older version must not mark a file as ready while it is replaced. */
export async function prepareTrigger({ folder, ifExists, trigger }: Target, file: OutgoingFile): Promise<void> {
  if (!trigger) return;
  const name = triggerNameOf(trigger, file.name);
  if (name === file.name || !fileNameSchema.safeParse(name).success) throw folder.error('name-invalid', name);
  if (ifExists === 'overwrite') await folder.remove(name);
}

/** Once the file has its name for good. An earlier try may have got as far, so then a trigger that is there stays. */
export async function writeTrigger(
  { folder, looks, trigger }: Target,
  { id }: OutgoingFile,
  fileName: string,
  wasThere: boolean,
): Promise<void> {
  if (!trigger) return;
  const name = triggerNameOf(trigger, fileName);
  if (wasThere && (await looks.isTaken(name)) === true) return;
  await folder.write(name, { ...emptyFile, id, name }, { isExclusive: false });
  looks.noteTaken(name);
  await folder.flush?.();
}
