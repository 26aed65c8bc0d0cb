import { Readable } from 'node:stream';
import { onTestFinished } from 'vitest';
import { enqueueFiles } from '@/db/queue/enqueue';
import { automationAgent } from '@/lib/model/actor';
import { startHttpPartner } from '../servers/http-partner';
import { fakeClock } from './fake-clock';
import { testApp } from './test-app';

export const seconds = (count) => count * 1000;
export const minutes = (count) => count * 60_000;
export const hours = (count) => count * 3_600_000;

export const numbered = (count, prefix = 'file') =>
  Array.from({ length: count }, (_, index) => `${prefix}-${index}.txt`);

/** One port of a running engine on a fake clock, as an operator would handle it. Each step waits until the engine rests. */
export function handleOf(app, clock, id) {
  const { call, engine } = app;
  const settled = async (answer) => {
    const value = await answer;
    await engine.idle();
    return value;
  };
  const all = async (name, filter = {}) => (await call(name, { portId: id, limit: 1000, ...filter })).items.reverse();
  const upload = (name, text = `contents of ${name}`) =>
    call('queueFile', { portId: id, name, body: Readable.from([Buffer.from(text)]) });
  /** The files arrive in order and in one commit, so one cycle takes them all. */
  async function queueTexts(files) {
    const arrivals = [];
    for (const [name, text] of files) {
      const content = await app.store.disk.stage(Readable.from([Buffer.from(text)]));
      arrivals.push({ name, content, by: automationAgent });
    }
    return (await settled(app.store.write((tx) => enqueueFiles(tx, id, arrivals)))).map(({ file }) => file);
  }
  const status = async () => (await call('getPort', { id })).status;

  return {
    ...app,
    clock,
    status,
    upload,
    queueTexts,
    queue: (...names) => queueTexts(names.map((name) => [name, `contents of ${name}`])),
    pass: (ms) => clock.advance(ms, engine.idle),
    save: (patch = {}) => settled(call('savePort', { id, ...patch })),
    send: (fileIds?) => settled(call('sendFiles', { portId: id, fileIds })),
    receive: () => settled(call('receiveFiles', { portId: id })),
    run: (name, input) => settled(call(name, input)),
    /** Oldest first, as are the logs. */
    files: (filter?) => all('listFiles', filter),
    tries: (filter?) => all('listTransactionLog', filter),
    log: (filter?) => all('listApplicationLog', filter),
    alerts: async () => (await app.store.read.q.select().from(app.store.read.t.alerts)).map(({ alert }) => alert),
    /** The pause's remaining minutes, or null when the port is not skipped. */
    async pauseMinutes() {
      const resumeAt = (await status()).backoff[0]?.resumeAt;
      return resumeAt ? (Date.parse(resumeAt) - clock.now()) / 60_000 : null;
    },
  };
}

export async function portRig(port, { clock = fakeClock(), ...storeOptions } = {}) {
  const app = await testApp({ engine: true, clock, ...storeOptions });
  await app.call('createPort', { id: 'acme', ...port });
  return handleOf(app, clock, 'acme');
}

/** A port to a real HTTP partner. */
export async function httpRig({ settings = {}, ...port } = {}, options = {}) {
  const partner = await startHttpPartner();
  onTestFinished(() => partner.stop());
  const rig = await portRig(
    { type: 'http', settings: { url: `${partner.url}/in`, receiveUrl: `${partner.url}/out`, ...settings }, ...port },
    options,
  );
  return {
    ...rig,
    partner,
    delivered: () => partner.delivered.map(({ name }) => name),
    offers: () => partner.requests.flatMap(({ name }) => name ?? []),
    /** Every upload that `refuses` picks is answered with the status. */
    refuse(refuses = (_name) => true, status = 500, headers = {}) {
      partner.script = ({ name }) => (name && refuses(name) ? { status, headers } : undefined);
    },
    accept() {
      partner.script = undefined;
    },
  };
}

/** The partner is stopped, three cycles have failed, and the first pause has just begun. */
export async function pausedRig(port = {}, options = {}) {
  const rig = await httpRig(port, options);
  await rig.partner.stop();
  await rig.queue('a.txt', 'b.txt', 'c.txt');
  await rig.pass(minutes(10));
  return rig;
}
