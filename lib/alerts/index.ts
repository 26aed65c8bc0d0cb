import type { Routine, RoutineOptions } from '@/db/routine';
import { startDispatch } from './dispatch';
import { startFanOut } from './fan-out';
import { startLimitWatch } from './limit-watch';

/** An alert's way: raised in a commit, handed to each channel's outbox, sent. */
export function startAlerts(options: RoutineOptions): Routine[] {
  return [startLimitWatch(options), startFanOut(options), startDispatch(options)];
}
