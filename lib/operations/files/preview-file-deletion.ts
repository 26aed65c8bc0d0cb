import { countMatching } from '@/db/files/count';
import { markersLeftBy } from '@/db/files/markers';
import type { Handler } from '../context';
import { filterOf } from './selection';

const mostNamed = 10;

export const previewFileDeletion: Handler<'previewFileDeletion'> = async ({ store: { read } }, selection) => {
  const filter = await filterOf(read, selection);
  const counts = await countMatching(read, filter);
  const names = counts.unsent + counts.error > 0 ? await markersLeftBy(read, selection.portId, filter) : [];
  return { counts, freedMarkers: { count: names.length, names: names.slice(0, mostNamed) } };
};
