import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { startServer } from '../support/server-process';
import { until } from '../support/until';
import { chanceFor } from './chance';
import { startRoutedFlow } from './routed-flow';

/** Kills the server in turn as it takes a file, and between a file and its trigger. Throws at the first broken promise. */
export async function runRouteCrashes(kills: number, seed: number) {
  const flow = await startRoutedFlow(seed);
  const server = await startServer();
  try {
    for (const port of flow.ports) await server.api.post('/ports', port);
    await server.stop();
    for (let life = 1; life <= kills; life++) {
      await flow.restock(life);
      const moved = flow.nextMove(life % 2 === 0 ? 'partner' : 'source', life);
      const started = server.start().catch(() => {});
      await moved;
      await delay(chanceFor(seed, `routes ${life}`).between(0, 25));
      assert.equal(await server.kill(), 'SIGKILL', `The server ended by itself:\n${server.output.slice(-2000)}`);
      await started;
      await flow.afterKill();
    }

    await server.start();
    // Strict order sends one file at a time, so the wait is for progress and not for the end.
    for (let left = await flow.stillToDo(); left.length > 0; left = await flow.stillToDo()) {
      await until('the rest moves', async () => (await flow.stillToDo()).length < left.length).catch(async () =>
        assert.deepEqual(await flow.stillToDo(), []),
      );
    }
    await until('all is recorded', async () => (await server.api.get('/file-counts')).unsent === 0);
    const routed = await flow.checkRecords(server.api);
    const faults = server.log.filter(({ stack }) => stack);
    assert.deepEqual(faults, [], 'The server logged faults of its own');
    return { routed, triggersRepaired: flow.seenWithoutTrigger.size };
  } finally {
    await server.dispose();
    await flow.dispose();
  }
}
