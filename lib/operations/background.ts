import type { RoutineOptions } from '@/db/routine';
import { startAlerts } from '@/lib/alerts';
import { startHousekeeping } from '@/lib/engine/housekeeping';
import { startSamples } from '@/lib/engine/samples';

export type Background = {
  /** Resolves when nothing is under way. */
  idle(): Promise<void>;
  stop(): Promise<void>;
};

/**
 * The work that goes on beside the engine: alerts, housekeeping and the sample partner. Start it before the engine,
 * which then finds the sample partner already listening.
 */
export async function startBackground(options: RoutineOptions): Promise<Background> {
  const samples = startSamples(options);
  const routines = [samples, ...startHousekeeping(options), ...startAlerts(options)];
  await samples.idle();
  return {
    async idle() {
      for (const routine of routines) await routine.idle();
    },
    async stop() {
      await Promise.all(routines.map((routine) => routine.stop()));
    },
  };
}
