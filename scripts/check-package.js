// Installs Breakwater outside the checkout, from its tarball and from a git URL, and does the main job with each.
// `npm run test:package -- tarball` checks only the first. The git URL has only what is committed.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { npm, readPackage, root } from './project.js';

const sources = {
  tarball(scratch) {
    npm(['pack', '--loglevel=warn', '--pack-destination', scratch]);
    return join(scratch, `breakwater-${readPackage().version}.tgz`);
  },
  git: () => `git+${pathToFileURL(root)}`,
};

function folderIn(parent, name) {
  mkdirSync(join(parent, name));
  return join(parent, name);
}

function filesChangedSince(folder, sinceMs) {
  return readdirSync(folder, { recursive: true }).filter((name) => lstatSync(join(folder, name)).mtimeMs > sinceMs);
}

async function loggedUrl(server, wantedCode) {
  for await (const line of createInterface({ input: server.stdout })) {
    const { code, url } = JSON.parse(line);
    if (code === wantedCode) return new URL(url);
  }
  throw new Error('The server did not start.');
}

async function checkConsole(setupLink) {
  const page = await fetch(setupLink);
  const html = await page.text();
  assert.equal(page.status, 200);
  assert.match(html, /Create the first admin/);
  for (const asset of new Set(html.match(/\/_next\/static\/[^"\\]+/g)))
    assert.equal((await fetch(new URL(asset, setupLink))).status, 200, asset);
}

async function checkDelivery(run, url, scratch) {
  const token = run('token', 'create', 'check', '--role', 'admin').trim();
  const remote = (...args) => run(...args, '--url', url, '--token', token);
  const sendPath = folderIn(scratch, 'partner');
  const [portsFile, order] = [join(scratch, 'ports.json'), join(scratch, 'order.csv')];
  const port = { id: 'orders', type: 'folder', settings: { sendPath }, automation: { send: 'off' } };
  writeFileSync(portsFile, JSON.stringify({ ports: [port] }));
  writeFileSync(order, 'order\n'.repeat(50_000));
  remote('import', portsFile);
  remote('queue', 'orders', order);
  remote('send', 'orders');
  assert.deepEqual(readFileSync(join(sendPath, 'order.csv')), readFileSync(order));
}

async function check(source) {
  const scratch = mkdtempSync(join(tmpdir(), 'breakwater-package-'));
  const [project, cwd, home] = ['project', 'elsewhere', 'home'].map((name) => folderIn(scratch, name));
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  npm(['install', '--no-audit', '--no-fund', sources[source](scratch)], { cwd: project });

  const installedAt = Date.now();
  const bin = join(project, 'node_modules/.bin/breakwater');
  const options = { cwd, env: { PATH: process.env.PATH, HOME: home, TMPDIR: home } };
  const run = (...args) => execFileSync(bin, args, { ...options, encoding: 'utf8' });
  assert.equal(run('--version').trim(), readPackage().version);
  const server = spawn(bin, ['serve', '--port', '0'], { ...options, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(server, 'exit');
  try {
    const setupLink = await loggedUrl(server, 'setup-link');
    await checkConsole(setupLink);
    await checkDelivery(run, setupLink.origin, scratch);
  } finally {
    server.kill('SIGTERM');
  }
  assert.deepEqual(await exited, [0, null]);
  assert.deepEqual([readdirSync(cwd), readdirSync(home), filesChangedSince(project, installedAt)], [['data'], [], []]);
  rmSync(scratch, { recursive: true });
  console.log(`Installed from ${source}: it serves, delivers, and writes only to its data directory.`);
}

const asked = process.argv.slice(2);
for (const source of asked.length > 0 ? asked : Object.keys(sources)) await check(source);
