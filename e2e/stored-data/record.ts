// Stores a small installation of this version, with what its API answered, for later versions to open.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '@/package.json';
import { startHttpPartner } from '../servers/http-partner';
import { startServer } from '../support/server-process';
import { until } from '../support/until';
import { idlePorts, login, storedDataRoot, waitingFiles } from './sample';

const folder = join(storedDataRoot, version);
if (existsSync(folder)) throw new Error(`Version ${version} is stored already`);

const [server, partner] = await Promise.all([startServer(), startHttpPartner()]);
const { api } = server;
const untilPort = (id, fits) => until(`${id} is ready`, async () => fits((await api.get(`/ports/${id}`)).status));

await api.post('/users', { ...login, role: 'operator' });
await api.patch('/settings', { backoffPolicy: { stepSeconds: 1800 }, retention: { contentDays: 30 } });
for (const port of idlePorts) await api.post('/ports', port);
await api.put('/ports/over-ftp/hold', { until: new Date(Date.now() + 86_400_000), reason: '维护' });

await api.post('/ports', {
  id: '已暂停',
  type: 'folder',
  settings: { sendPath: '/mnt/breakwater-partner/in' },
  automation: { retryIntervalSeconds: 1 },
});
for (const [name, bytes] of Object.entries(waitingFiles)) await api.upload('已暂停', name, bytes);
await untilPort('已暂停', ({ state }) => state === 'paused');

partner.offered = { name: 'invoice.xml', bytes: Buffer.from('<invoice/>') };
partner.script = ({ name }) => (name === 'refused.edi' ? { status: 422, body: 'No such article' } : undefined);
await api.post('/ports', {
  id: 'over-http',
  type: 'http',
  description: 'Orders',
  settings: { url: partner.url, receiveUrl: partner.url, auth: { type: 'bearer', token: 'http-secret' } },
  automation: { send: 'off', maxAttempts: 1 },
});
for (const name of ['refused.edi', 'taken.edi']) await api.upload('over-http', name, name, { 'idempotency-key': name });
await api.patch('/ports/over-http', { automation: { send: 'immediate' } });
await untilPort('over-http', ({ state, files }) => state === 'idle' && files.error === 1);
await api.post('/ports/over-http/receive');
await api.post('/alert-channels', { type: 'webhook', url: 'https://alerts.invalid/hook', enabled: false });

const logs = ['application', 'transactions', 'audit'].map((log) => `/logs/${log}`);
const timelines = ['backoff-periods', 'cycles'].map((list) => `/ports/已暂停/${list}`);
const answers = {};
for (const path of ['/ports', '/files', '/settings', '/users', '/alert-channels', ...logs, ...timelines])
  answers[path] = await api.get(path);

mkdirSync(folder, { recursive: true });
const { status, stderr } = await server.command(['backup', join(folder, 'data')]);
if (status !== 0) throw new Error(stderr);
const record = { at: new Date(), token: api.token, answers };
writeFileSync(join(folder, 'record.json'), `${JSON.stringify(record, null, 2)}\n`);
await Promise.all([server.dispose(), partner.stop()]);
