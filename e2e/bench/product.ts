import { setTimeout as delay } from 'node:timers/promises';
import { Pool } from 'undici';
import { startServer } from '../support/server-process';
import { elapsedMs, inParallel } from './figures';
import { bodyOf, checkArrivals, hashOf, levelTheField, type Workload } from './workload';

/** The built product on its default settings, with its console loaded. */
export async function startProduct(options = {}) {
  const server = await startServer(options);
  await (await fetch(`${server.url}/login`)).arrayBuffer();
  const { api } = server;
  const pool = new Pool(server.url, { connections: 64, headersTimeout: 0, bodyTimeout: 0 });
  const headers = { authorization: `Bearer ${api.token}` };
  let ports = 0;

  async function request(method, path, body?) {
    const answer = await pool.request({ method, path: `/api/v1${path}`, headers, body });
    if (answer.statusCode >= 300) throw new Error(`${path} answered ${answer.statusCode}: ${await answer.body.text()}`);
    return answer.body;
  }

  const upload = async (id, name, body) => (await request('POST', `/ports/${id}/files?name=${name}`, body)).dump();

  async function until(id, fits) {
    for (;;) {
      const { status } = await api.get(`/ports/${id}`);
      if (fits(status)) return status;
      await delay(100);
    }
  }

  async function addPort(port) {
    return (await api.post('/ports', { id: `bench-${++ports}`, ...port })).id;
  }

  /** A port whose partner is away, so that its first cycle puts it in backoff, with the workload waiting. */
  async function backlog(port, { files }: Workload) {
    const id = await addPort({ ...port, backoffPolicy: { threshold: 1 } });
    await inParallel(files.length, 32, (index) => upload(id, files[index].name, bodyOf(files[index])));
    await until(id, ({ state }) => state === 'paused');
    return id;
  }

  /** From the save that ends the backoff to the commit that ends the cycle. */
  async function drainMs(id) {
    const savedAt = Date.now();
    await api.patch(`/ports/${id}`, {});
    const { send } = await until(id, ({ send }) => Date.parse(send.lastRunAt) >= savedAt);
    if (send.lastResult !== 'success') throw new Error(`The backlog did not go: ${JSON.stringify(send.lastCause)}`);
    return Date.parse(send.lastRunAt) - savedAt;
  }

  /** Downloads each of a port's files from the product. */
  async function receivedHashes(id) {
    const hashes = new Map();
    for (let cursor = ''; cursor !== null; ) {
      const { items, nextCursor } = await api.get(`/ports/${id}/files?limit=1000${cursor && `&cursor=${cursor}`}`);
      await inParallel(items.length, 32, async (index) => {
        hashes.set(items[index].name, await hashOf(await request('GET', `/files/${items[index].id}/content`)));
      });
      cursor = nextCursor;
    }
    return hashes;
  }

  /** A manual receive on a new port. Every file is then downloaded from the product and checked. */
  async function receiveMs(port, workload: Workload) {
    const id = await addPort(port);
    levelTheField(workload);
    const tookMs = await elapsedMs(async () => (await request('POST', `/ports/${id}/receive`)).dump());
    checkArrivals(workload, await receivedHashes(id));
    await removePort(id);
    return tookMs;
  }

  const removePort = (id) => api.delete(`/ports/${id}?discardFiles=true`);

  async function stop() {
    await pool.destroy();
    await server.stop();
    await server.dispose();
  }

  return { server, api, upload, until, addPort, removePort, backlog, drainMs, receiveMs, receivedHashes, stop };
}
