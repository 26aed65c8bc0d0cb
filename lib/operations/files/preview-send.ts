import { countOthersDue } from '@/db/files/due';
import { requirePort } from '@/db/ports/load';
import { setbackOf } from '@/lib/backoff/condition';
import type { Handler } from '../context';

export const previewSend: Handler<'previewSend'> = async ({ store: { read, clock } }, { portId, fileIds }) => {
  const { standings, options, hold } = await requirePort(read, portId);
  const now = clock.now();
  const releasesOthers =
    setbackOf(hold, [...standings.values()], now) === 'paused' && options.automation.send !== 'off';
  return { following: releasesOthers ? await countOthersDue(read, portId, fileIds, now) : 0 };
};
