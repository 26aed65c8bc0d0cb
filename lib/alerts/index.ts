import type { Routine, RoutineOptions } from '@/db/routine';
import { startBlockageWatch } from './blockage-watch';
import { startDeadlineWatch } from './deadline-watch';
import { startDispatch } from './dispatch';
import { startExpiryWatch } from './expiry-watch';
import { startFanOut } from './fan-out';
import { startLimitWatch } from './limit-watch';
import { startReminderWatch } from './reminder-watch';

/** An alert's way: raised in a commit, handed to each channel's outbox, sent. */
export function startAlerts(options: RoutineOptions): Routine[] {
  return [
    startLimitWatch(options),
    startBlockageWatch(options),
    startReminderWatch(options),
    startDeadlineWatch(options),
    startExpiryWatch(options),
    startFanOut(options),
    startDispatch(options),
  ];
}
