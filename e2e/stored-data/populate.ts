import type { HttpPartner } from '../servers/http-partner';
import type { RestClient } from '../support/rest-client';
import { until } from '../support/until';
import { addPartners } from './populate-partners';
import { idlePorts, login, waitingFiles } from './sample';
import type { startSources } from './sources';

type Sources = Awaited<ReturnType<typeof startSources>>;

const inADay = () => new Date(Date.now() + 86_400_000);

const untilPort = (api: RestClient, id: string, fits) =>
  until(`${id} is ready`, async () => fits((await api.get(`/ports/${id}`)).status));

async function addAccess(api: RestClient, partner: HttpPartner) {
  await api.post('/users', { ...login, role: 'operator' });
  await api.post('/users', { ...login, email: 'admin@example.com', role: 'admin' });
  await api.post('/tokens', { name: 'monitoring', role: 'viewer', expiresAt: inADay() });
  await api.post('/alert-channels', { type: 'webhook', url: `${partner.url}/alerts`, secret: 'hook secret' });
  const smtp = { host: 'smtp.invalid', username: 'alerts', password: 'smtp secret' };
  const addresses = { from: 'breakwater@example.com', to: ['ops@example.com'] };
  await api.post('/alert-channels', { type: 'email', locale: 'zh', enabled: false, smtp: { ...smtp, ...addresses } });
}

async function addIdlePorts(api: RestClient) {
  for (const port of idlePorts) await api.post('/ports', port);
  await api.post('/ports/over-sftp/key-pair');
  const auth = {
    type: 'oauth2',
    tokenUrl: 'https://login.invalid/token',
    clientId: 'us',
    clientSecret: 'oauth secret',
  };
  await api.post('/ports', {
    id: 'over-oauth',
    type: 'http',
    settings: { url: 'https://api.invalid/orders', auth, headers: { 'X-Api-Key': 'header secret' } },
  });
  await api.post('/ports', {
    id: '已暂停',
    type: 'folder',
    settings: { sendPath: '/mnt/breakwater-partner/in' },
    automation: { retryIntervalSeconds: 1 },
  });
  for (const [name, bytes] of Object.entries(waitingFiles)) await api.upload('已暂停', name, bytes);
  await untilPort(api, '已暂停', ({ state }) => state === 'paused');
}

/** A port in each condition. Their waits are long, so that nothing changes while the answers are recorded. */
async function addHttpPorts(api: RestClient, partner: HttpPartner) {
  const refusals = { '/failing': 500, '/login-refused': 401, '/recovered': 503 };
  partner.offered = { name: 'invoice.xml', bytes: Buffer.from('<invoice/>') };
  partner.script = ({ path, name }) => {
    if (name === 'refused.edi') return { status: 422, body: 'No such article' };
    return refusals[path] && { status: refusals[path] };
  };

  /** The files are queued first, so that one cycle takes them all. */
  async function add(id: string, names: string[], automation = {}, rest = {}) {
    const url = `${partner.url}/${id}`;
    const settings = { url, receiveUrl: url, auth: { type: 'bearer', token: 'http-secret' } };
    await api.post('/ports', { id, type: 'http', settings, automation: { send: 'off' }, ...rest });
    for (const name of names) await api.upload(id, name, `contents of ${name}`, { 'idempotency-key': name });
    await api.patch(`/ports/${id}`, { automation: { send: 'immediate', ...automation } });
  }

  await add('over-http', ['refused.edi', 'taken.edi'], { maxAttempts: 1 }, { description: 'Orders' });
  await untilPort(api, 'over-http', ({ state, files }) => state === 'idle' && files.error === 1);
  await api.post('/ports/over-http/receive');
  const [taken] = (await api.get('/ports/over-http/files?status=success')).items;
  await api.post(`/files/${taken.id}/resend`);
  await untilPort(api, 'over-http', ({ state, files }) => state === 'idle' && files.success === 2);

  await add('suspect', ['refused.edi', 'good.edi']);
  await untilPort(api, 'suspect', ({ state, send }) => state === 'idle' && send.lastResult === 'partial');

  for (const id of ['failing', 'login-refused']) {
    await add(id, [`${id}.edi`], {}, { alertLimits: { oldestUnsentSeconds: 86_400 } });
    await untilPort(api, id, ({ state, send }) => state === 'idle' && send.failures === 1);
  }

  await add('recovered', ['late.edi'], {}, { backoffPolicy: { threshold: 1 } });
  await untilPort(api, 'recovered', ({ state }) => state === 'paused');
  delete refusals['/recovered'];
  await api.post('/ports/recovered/send');

  await add('scheduled', [], { send: 'scheduled', sendSchedule: { everySeconds: 7200 } });
  await api.upload('scheduled', 'nightly.csv', 'id\n1\n');

  await add('held', []);
  await api.put('/ports/held/hold', { until: inADay(), reason: '维护' });
}

/** Each skips one file and receives another, which stays at the source. SFTP's is forwarded to the held port. */
async function addSourcePorts(api: RestClient, sources: Sources) {
  const types = Object.keys(sources.settings);
  await sources.offer('skipped.csv');
  for (const type of types) {
    const settings = { ...sources.settings[type], settleSeconds: 0 };
    const automation = { forwardTo: type === 'sftp' ? 'held' : null };
    await api.post('/ports', { id: `from-${type}`, type, settings, automation });
    await api.post(`/ports/from-${type}/skip-existing`);
  }
  await sources.offer('stock.csv');
  for (const type of types) await api.post(`/ports/from-${type}/receive`);
}

/** Fills a new installation with something of every kind that is stored. */
export async function populate(api: RestClient, partner: HttpPartner, sources: Sources) {
  await api.patch('/settings', { backoffPolicy: { stepSeconds: 1800 }, retention: { contentDays: 30 } });
  await addAccess(api, partner);
  await addIdlePorts(api);
  await addHttpPorts(api, partner);
  await addSourcePorts(api, sources);
  await addPartners(api);
  await until('the alerts have gone', async () => {
    const { items } = await api.get('/alert-channels');
    return items.some(({ lastSentAt }) => lastSentAt) && items.every(({ pending }) => pending === 0);
  });
}
