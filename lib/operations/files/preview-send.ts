import { countOthersDue } from '@/db/files/due';
import { requirePort } from '@/db/ports/load';
import { isHeld } from '@/lib/model/port';
import type { Handler } from '../context';

export const previewSend: Handler<'previewSend'> = async ({ store: { read, clock } }, { portId, fileIds }) => {
  const { standings, options, hold } = await requirePort(read, portId);
  const now = clock.now();
  const isInBackoff = [...standings.values()].some(({ backoff }) => backoff);
  const releasesOthers = isInBackoff && options.automation.send !== 'off' && !isHeld(hold, now);
  return { following: releasesOthers ? await countOthersDue(read, portId, fileIds, now) : 0 };
};
