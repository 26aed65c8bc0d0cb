import { readFileSync, rmSync, truncateSync } from 'node:fs';
import { basename } from 'node:path';
import { describeConformance, diskPartner } from '@/e2e/conformance';
import { startFtpServer } from '@/e2e/servers/ftp-server';
import { hours } from '@/e2e/support/engine-rig';
import { ftp } from '@/lib/model/port-types/ftp';
import { transport } from '.';

const verbsOf = { stat: ['SIZE', 'MDTM', 'MLST'], list: ['LIST', 'MLSD'], rename: ['RNFR'], remove: ['DELE'] };

for (const [name, options] of [
  ['FTP with explicit TLS, a server that lists to the minute and renames over files', {}],
  [
    'plain FTP, a server that has MLSD and will not rename over files',
    { tls: 'none', hasFacts: true, keepsExisting: true },
  ],
]) {
  describeConformance({ name, transport, schema: ftp.schema, start: () => startPartner(options) });
}

async function startPartner(options) {
  const disk = await diskPartner();
  const server = await startFtpServer({ root: disk.root, ...options });
  const taken = new Map();
  const refusedVerbs = [];
  server.script = (verb) => (refusedVerbs.includes(verb) ? '550 Permission denied.' : undefined);
  function inListings(change) {
    const { states } = server;
    server.states = (truth, verb) => {
      const stated = states(truth, verb);
      return verbsOf.list.includes(verb) ? { ...stated, ...change(stated, verb) } : stated;
    };
  }
  return {
    ...disk,
    settings: { ...server.settings, sendPath: 'in', receivePath: '/out/' },
    link: server.link,
    wrongLogin: { password: 'wrong-password' },
    logins: () => server.logins,
    delivered: async () => new Map([...taken, ...(await disk.delivered())]),
    failAfterData() {
      server.onStored = () => '552 Storage allocation exceeded.';
      return 'partner-full';
    },
    hangAfterData() {
      server.onStored = () => 'hang';
    },
    keepOnlyPart() {
      server.onStored = (path) => truncateSync(path, 100);
    },
    takeOnArrival() {
      server.onRenamed = (path) => taken.set(basename(path), readFileSync(path)) && rmSync(path);
    },
    allowAtOnce(count) {
      server.maxConnections = count;
    },
    reads: () => server.commands.filter((line) => line.startsWith('RETR')).length,
    misstateSizes(change) {
      const { states } = server;
      server.states = (truth, verb) => ({ ...states(truth, verb), size: change(truth.size) });
    },
    misstateDates: () =>
      inListings(({ modifiedAt }) => ({ modifiedAt: modifiedAt && new Date(+modifiedAt + hours(3)) })),
    omitFacts(facts) {
      // LIST has a column for each, so only MLSD can lack one.
      const omitted = facts.map((fact) => [fact === 'date' ? 'modifiedAt' : fact, null]);
      inListings((_, verb) => (verb === 'MLSD' ? Object.fromEntries(omitted) : {}));
    },
    removeOnOpen() {
      server.onOpened = (path) => rmSync(path);
    },
    refuse(requests) {
      refusedVerbs.push(...requests.flatMap((request) => verbsOf[request]));
    },
    cutListings(count) {
      server.mostListed = count;
    },
    async stop() {
      await server.stop();
      await disk.stop();
    },
  };
}
