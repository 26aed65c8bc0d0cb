import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { backgroundApp } from '@/e2e/support/background-app';
import { bodyOf } from '@/e2e/support/operation-kit';
import { postgresUrl, scratchDir } from '@/e2e/support/test-store';

const status = async (app, id) => (await app.call('getPort', { id })).status;
const tcpPortOf = async (app, id) => Number(new URL((await app.call('getPort', { id })).settings.url).port);

async function stranger(tcpPort) {
  const requests: string[] = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(server.listen(tcpPort, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { requests, tcpPort: server.address().port };
}

async function withSamples() {
  const app = await backgroundApp();
  await app.call('addSamples', {}, 'operator');
  await app.pass(10_000);
  return app;
}

describe('sample ports', () => {
  it('delivers from one, and fails the other into backoff within ten seconds', async () => {
    const app = await withSamples();
    expect(await app.call('getSamples')).toEqual({ portIds: ['sample-orders', 'sample-invoices'], isPartnerUp: false });
    expect(await status(app, 'sample-orders')).toMatchObject({ state: 'idle', files: { success: 3, unsent: 0 } });
    expect(await status(app, 'sample-invoices')).toMatchObject({
      state: 'paused',
      backoff: [{ failures: 3, cause: { code: 'connection-refused' } }],
      files: { unsent: 3 },
    });
  });

  it('stays paused when the partner is switched on, recovers by a send, and fails again when it is off', async () => {
    const app = await withSamples();
    expect(await app.call('setSamplePartner', { isUp: true })).toMatchObject({ isPartnerUp: true });
    await app.pass(5000);
    expect((await status(app, 'sample-invoices')).state).toBe('paused');
    expect(await app.call('sendFiles', { portId: 'sample-invoices' })).toMatchObject({ succeeded: 4, failed: 0 });

    await app.call('setSamplePartner', { isUp: false });
    await app.pass(10_000);
    expect((await status(app, 'sample-invoices')).state).toBe('paused');
  });

  it('stops bringing files after five minutes', async () => {
    const app = await withSamples();
    await app.pass(3_600_000);
    expect((await status(app, 'sample-orders')).files.success).toBe(23);
  });

  it('keeps its backoff over a restart, and moves away from strangers who took its TCP ports', async () => {
    let app = await withSamples();
    const tcpPorts = [await tcpPortOf(app, 'sample-orders'), await tcpPortOf(app, 'sample-invoices')];
    const { backoff } = await status(app, 'sample-invoices');
    let strangers = [];
    app = await app.restart(async () => {
      strangers = await Promise.all(tcpPorts.map(stranger));
    });
    await app.pass(10_000);
    expect((await status(app, 'sample-orders')).files).toMatchObject({ success: 4, unsent: 0 });
    expect((await status(app, 'sample-invoices')).backoff).toEqual(backoff);
    expect(await app.call('sendFiles', { portId: 'sample-invoices' })).toMatchObject({
      cause: { code: 'connection-refused' },
    });
    expect(strangers.flatMap(({ requests }) => requests)).toEqual([]);
  });

  it('removes the ports, their files and the partner, and can be added again', async () => {
    const app = await withSamples();
    const tcpPort = await tcpPortOf(app, 'sample-orders');
    await app.call('removeSamples', {}, 'operator');
    await app.pass(60_000);
    expect((await app.call('listPorts')).items).toEqual([]);
    expect((await app.call('listFiles')).items).toEqual([]);
    await stranger(tcpPort);
    await expect(app.call('setSamplePartner', { isUp: true })).rejects.toMatchObject({ code: 'no-samples' });
    await Promise.all([app.call('addSamples'), app.call('addSamples')]);
    expect((await app.call('listPorts')).items).toHaveLength(2);
  });

  it('removes nothing while a sample port holds a user’s file or is forwarded to', async () => {
    const app = await withSamples();
    await app.call('queueFile', { portId: 'sample-invoices', name: 'real.csv', body: bodyOf('real') });
    const settings = { receivePath: await scratchDir() };
    await app.call('createPort', { id: 'erp', type: 'folder', settings, automation: { forwardTo: 'sample-invoices' } });
    await expect(app.call('removeSamples', { discardFiles: true })).rejects.toMatchObject({
      code: 'port-forwarded-to',
    });
    await app.call('deletePort', { id: 'erp' });
    await expect(app.call('removeSamples')).rejects.toMatchObject({
      message: expect.stringMatching(/^1 file on sample-invoices/),
    });
    expect((await app.call('getSamples')).portIds).toHaveLength(2);

    await app.call('removeSamples', { discardFiles: true });
    expect((await app.call('listFiles')).items).toEqual([]);
  });

  it('leaves alone a port that has a sample’s name, and a sample that was pointed at another partner', async () => {
    const app = await backgroundApp();
    const partner = await stranger(0);
    const settings = { url: `http://127.0.0.1:${partner.tcpPort}/in` };
    await app.call('createPort', { id: 'sample-invoices', type: 'http', settings });
    expect((await app.call('addSamples')).portIds).toEqual(['sample-orders', 'sample-invoices-2']);
    await app.idle();
    await app.call('savePort', { id: 'sample-orders', settings });
    await app.pass(60_000);
    expect(partner.requests).toEqual([]);
    await app.call('removeSamples');
    expect((await app.call('listPorts')).items.map(({ id }) => id)).toEqual(['sample-orders', 'sample-invoices']);
    expect((await app.call('getSamples')).portIds).toEqual([]);
  });

  it.runIf(postgresUrl)('feeds each file once in a cluster, and another instance takes the partner over', async () => {
    const first = await backgroundApp({ hasEngine: false });
    await first.call('addSamples');
    await first.idle();
    const tcpPort = await tcpPortOf(first, 'sample-orders');
    const second = await backgroundApp({ hasEngine: false, place: first.place, instance: 'second' });
    await first.clock.advance(15_000, () => Promise.all([first.idle(), second.idle()]));
    expect((await status(second, 'sample-orders')).files.unsent).toBe(4);
    expect(await tcpPortOf(second, 'sample-orders')).toBe(tcpPort);

    await first.stop();
    await second.store.write(async (tx) => tx.touch('instances'));
    await second.idle();
    expect((await fetch(`http://127.0.0.1:${tcpPort}/orders/a`, { method: 'POST', body: 'a' })).status).toBe(200);
  });
});
