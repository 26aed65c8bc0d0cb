import { request } from '@playwright/test';
import { logInAsNew } from '../journeys/fixtures';
import { median, percentile } from './figures';
import { seededFileId, seededPortId } from './seed';

const [busy, quiet] = [seededPortId(0), seededPortId(7)];
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const period = `from=${daysAgo(150)}&until=${daysAgo(149)}`;
const fileId = seededFileId(5000);

const pages = [
  '/',
  '/ports',
  '/ports?state=paused',
  '/activity',
  '/files',
  `/files/${fileId}`,
  '/reports',
  '/settings',
].concat(['settings', 'automation', 'transactions', 'history'].map((tab) => `/ports/${busy}/${tab}`));

const searches = ['order-50', '订单', '77.edi', 'nothing-like-it'];
const year = `from=${daysAgo(365)}&until=${daysAgo(0.3)}`;
const lists = [
  ...['', period, year, `${year}&partner=Partner 0`, `${year}&portId=${busy}`].flatMap((query) => [
    `/reports/partners?${query}`,
    `/incidents?${query}`,
  ]),
  ...['/reports/partners?search=nothing-like-it', '/incidents?state=open', `/ports/${busy}/availability`],
  ...[
    '',
    'state=paused',
    'state=idle',
    'state=failing',
    'state=running',
    'type=sftp',
    'partner=partner 7',
    'priority=critical',
    'order=partner',
    'order=partner&state=paused',
    'order=partner&state=idle',
    'order=partner&search=partner 9',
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
  ...['/attention?limit=8', '/partners', '/deadlines', '/deadlines?state=missed', `/deadlines?portId=${busy}`],
  ...[`/ports/${busy}`, '/backoff/groups', '/key-metrics', '/history?range=7d'],
];

/** Every page, and every list with each of its filters and searches, of a seeded installation. */
export const consolePaths = [...pages, ...lists.map((path) => `/api/v1${path}`)];

/** Logs in, and answers with a function that times one request. */
export async function requestTimer(server) {
  const browser = await request.newContext();
  await logInAsNew(browser, server, 'admin');
  const cookie = (await browser.storageState()).cookies.map(({ name, value }) => `${name}=${value}`).join('; ');
  await browser.dispose();
  const headers = { cookie, authorization: `Bearer ${server.api.token}` };

  return async (path) => {
    const start = performance.now();
    const response = await fetch(server.url + path, { headers, redirect: 'manual' });
    const bytes = (await response.arrayBuffer()).byteLength;
    if (response.status !== 200) throw new Error(`${path} answered ${response.status}`);
    return { ms: performance.now() - start, bytes };
  };
}

/** Each path's figures on each server, after a round to warm up. Servers take turns, since a host's speed drifts. */
export async function timeEachPath(timers, rounds: number) {
  const answers = new Map(consolePaths.map((path) => [path, timers.map(() => [])]));
  for (let round = -1; round < rounds; round++) {
    for (const [path, byServer] of answers) {
      for (const [index, time] of timers.entries()) byServer[index].push(await time(path));
    }
  }
  const figuresOf = ([{ bytes }, ...warm]) => {
    const times = warm.map(({ ms }) => ms);
    return { bytes, medianMs: median(times), p95Ms: percentile(times, 0.95) };
  };
  return [...answers].map(([path, byServer]) => ({ path, byServer: byServer.map(figuresOf) }));
}
