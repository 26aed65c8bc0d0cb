import { Command, Option } from 'commander';
import { wholeNumber } from '@/lib/cli/options';
import { runAs2Crashes } from './as2';
import { runRouteCrashes } from './routes';
import { runCrashes } from './run';

const { kills, seed, only } = new Command('npm run test:crash --')
  .description('Kills the built server with SIGKILL again and again while files move, and checks that none is lost.')
  .option('--kills <count>', 'how often', wholeNumber(1, 100_000), 200)
  .option('--seed <number>', 'decides the moments and the files', wholeNumber(0, Number.MAX_SAFE_INTEGER), 1)
  .addOption(
    new Option('--only <part>', 'AS2 gets half as many kills, and routes a quarter').choices([
      'ports',
      'as2',
      'routes',
    ]),
  )
  .parse()
  .opts();

async function crashPorts() {
  console.log(`${kills} kills, seed ${seed}`);
  const { inspector, repeats, claimsSeen, uploadsCutOff, resumeTimesMs } = await runCrashes(kills, seed, (count) => {
    if (count % 20 === 0) console.log(`${count} done`);
  });

  const times = resumeTimesMs.map(Math.round).sort((a, b) => a - b);
  const killsDuring = [...inspector.killsDuring].map(([portId, count]) => `${portId} ${count}`).sort();
  const claims = [...claimsSeen].map(([type, names]) => `${type} ${names.size}`).sort();
  console.log(`Passed. ${inspector.arrived.size} files arrived whole, and none is missing. Backoff is as it was.
Kills while a port was running: ${killsDuring.join(', ')}
Uploads that got no answer: ${uploadsCutOff}
Temporary files seen after kills, and since cleared: ${inspector.temporaryFilesSeen}
Claimed source files seen after kills, and since received once: ${claims.join(', ') || 'none'}
Repeats: none over Folder, SFTP, FTP or S3; ${repeats} over HTTP, each in flight, marked, and with the same Idempotency-Key`);
  if (times.length > 0) {
    const median = times[Math.floor(times.length / 2)];
    console.log(`From a restart to the first delivery: median ${median} ms, longest ${times.at(-1)} ms`);
  }
}

async function crashAs2() {
  const as2Kills = Math.ceil(kills / 2);
  const as2 = await runAs2Crashes(as2Kills, seed);
  console.log(`AS2 passed, with ${as2Kills} kills of one of two partners. ${as2.received} messages were received, each once.
Messages that may have been posted twice: ${as2.repeated}
Kills that left a stored message to unpack: ${as2.withStoredMessage}`);
}

async function crashRoutes() {
  const routeKills = Math.ceil(kills / 4);
  const { routed, triggersRepaired } = await runRouteCrashes(routeKills, seed);
  console.log(`Routes passed, with ${routeKills} kills. ${routed} files reached each destination once, with no gap in their numbers.
Files that a kill left without their trigger, which has since been written: ${triggersRepaired}`);
}

for (const [part, crash] of Object.entries({ ports: crashPorts, as2: crashAs2, routes: crashRoutes }))
  if (part === (only ?? part)) await crash();
