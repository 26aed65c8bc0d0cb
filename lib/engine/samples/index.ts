import { type Routine, type RoutineOptions, startRoutine } from '@/db/routine';
import { readSamples, sampleKinds, samplePortIds } from '@/db/samples';
import { feedSamplePorts, nextFeedAt } from './feed';
import { PartnerKeeper } from './partner-keeper';

/** Runs the sample ports' partners and gives the ports their files. With no sample ports it only waits for some. */
export function startSamples(options: RoutineOptions): Routine {
  const { store } = options;
  const keepers = sampleKinds.map((kind) => ({ kind, keeper: new PartnerKeeper(store, kind) }));
  let portIds: string[] = [];

  async function pass(): Promise<number | null> {
    const samples = await readSamples(store.read);
    portIds = samples ? await samplePortIds(store.read) : [];
    let isReady = true;
    for (const { kind, keeper } of keepers) {
      const partner = samples?.partners[kind];
      if (!(await keeper.match(partner && portIds.includes(partner.portId) ? partner : undefined))) isReady = false;
    }
    const feedAt = samples && isReady && portIds.length > 0 ? nextFeedAt(samples) : null;
    if (feedAt !== null && feedAt <= store.clock.now()) await store.write((tx) => feedSamplePorts(tx, store.vault));
    return feedAt;
  }

  const routine = startRoutine(options, {
    pass,
    wakesOn: ({ topics, ports }) =>
      topics.includes('system') ||
      topics.includes('instances') ||
      (topics.includes('ports') && portIds.some((id) => ports === 'all' || ports.includes(id))),
  });
  return {
    ...routine,
    async stop() {
      await routine.stop();
      for (const { keeper } of keepers) await keeper.close();
    },
  };
}
