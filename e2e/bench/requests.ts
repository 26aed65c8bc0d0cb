import { request } from '@playwright/test';
import { logInAsNew } from '../journeys/fixtures';
import { elapsedMs, percentile } from './figures';
import { seededFileId, seededPortId } from './seed';

const [busy, quiet] = [seededPortId(0), seededPortId(7)];
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const period = `from=${daysAgo(150)}&until=${daysAgo(149)}`;
const fileId = seededFileId(5000);

const pages = ['/', '/ports', '/ports?state=paused', '/activity', '/files', `/files/${fileId}`, '/settings'].concat(
  ['settings', 'automation', 'transactions', 'history'].map((tab) => `/ports/${busy}/${tab}`),
);

const searches = ['order-50', '订单', '77.edi', 'nothing-like-it'];
const lists = [
  ...[
    '',
    'state=paused',
    'state=idle',
    'state=failing',
    'state=running',
    'type=sftp',
    'search=partner 9',
    'search=nothing-like-it',
  ].map((query) => `/ports?${query}`),
  ...[
    '',
    'status=unsent',
    'status=error',
    'status=received',
    period,
    ...searches.map((text) => `search=${text}`),
  ].flatMap((query) => [`/files?${query}`, `/ports/${busy}/files?${query}`, `/ports/${quiet}/files?${query}`]),
  ...['', `portId=${busy}`, `portId=${quiet}`, period, 'search=nothing-like-it', 'search=500'].flatMap((query) =>
    ['application', 'transactions', 'audit'].map((log) => `/logs/${log}?${query}`),
  ),
  ...['/logs/application?level=warning', '/logs/application?level=error', '/logs/transactions?result=failed'],
  ...['/logs/transactions?direction=receive', `/logs/transactions?fileId=${fileId}`, `/files/${fileId}`],
  ...[`/ports/${busy}`, '/backoff/groups', '/key-metrics', '/history?range=7d'],
];

/** Every page, and every list with each of its filters and searches, on a seeded installation. */
export async function consoleRequests(server) {
  const browser = await request.newContext();
  await logInAsNew(browser, server, 'admin');
  const cookie = (await browser.storageState()).cookies.map(({ name, value }) => `${name}=${value}`).join('; ');
  await browser.dispose();
  const headers = { cookie, authorization: `Bearer ${server.api.token}` };
  const paths = [...pages, ...lists.map((path) => `/api/v1${path}`)];
  const answerBytes = new Map();

  const timeMs = (path) =>
    elapsedMs(async () => {
      const response = await fetch(server.url + path, { headers, redirect: 'manual' });
      answerBytes.set(path, (await response.arrayBuffer()).byteLength);
      if (response.status !== 200) throw new Error(`${path} answered ${response.status}`);
    });

  return {
    paths,
    timeMs,
    /** Each path's median and p95, after a round to warm up. */
    async timeEach(rounds: number) {
      const times = new Map(paths.map((path) => [path, []]));
      for (let round = -1; round < rounds; round++) {
        for (const path of paths) times.get(path).push(await timeMs(path));
      }
      return [...times].map(([path, [, ...warm]]) => ({
        path,
        bytes: answerBytes.get(path),
        medianMs: percentile(warm, 0.5),
        p95Ms: percentile(warm, 0.95),
      }));
    },
  };
}
