import type { Routine, RoutineOptions } from '@/db/routine';
import { startDiskWatch } from './disk-watch';
import { startRetention } from './retention';
import { startSummingTransfers } from './sum-transfers';

export function startHousekeeping(options: RoutineOptions): Routine[] {
  return [startRetention(options), startDiskWatch(options), startSummingTransfers(options)];
}
