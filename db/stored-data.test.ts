import { hash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fixtures, openFixture, recordOf } from '@/e2e/stored-data/open';
import { idlePorts, login, waitingFiles } from '@/e2e/stored-data/sample';
import { hours, minutes } from '@/e2e/support/engine-rig';
import { endpointOf, requirePort } from './ports/load';

/** Sentences are put together when they are read, so later versions may word them better. A pause's length runs on. */
const withoutWording = (answer) =>
  JSON.parse(
    JSON.stringify(answer, (key, value) => (['message', 'advice', 'pausedSeconds'].includes(key) ? undefined : value)),
  );

const settingsOf = async ({ store }, id) => endpointOf(store.vault, await requirePort(store.read, id)).settings;

describe.each(fixtures)('the data of %s', (fixture) => {
  const { answers } = recordOf(fixture);

  it('gives the answers that it gave then, to the same token', async () => {
    const { api } = await openFixture(fixture);
    for (const [path, answer] of Object.entries(answers)) {
      const now = await api.get(path);
      // Opening it adds log rows, and lists are newest first.
      if (path.startsWith('/logs')) now.items = now.items.slice(-answer.items.length);
      expect(now, path).toMatchObject(withoutWording(answer));
    }
  });

  it('has the contents of a file in each status, and its passwords', async () => {
    const app = await openFixture(fixture);
    const files = answers['/files'].items;
    expect(new Set(files.map(({ status }) => status))).toEqual(new Set(['unsent', 'success', 'error', 'received']));
    for (const { id, sha256 } of files)
      expect(hash('sha256', (await app.api.send('GET', `/files/${id}/content`)).bytes)).toBe(sha256);

    expect(await app.call('logIn', login, null)).toHaveProperty('secret');
    for (const { id, settings } of idlePorts) expect(await settingsOf(app, id)).toMatchObject(settings);
  });

  it('has each paused port in a group, and finds a port by its folder', async () => {
    const { api } = await openFixture(fixture);
    const idsOf = (ports) => ports.map(({ id }) => id).sort();
    const { groups } = await api.get('/backoff/groups');
    expect(idsOf(groups.flatMap(({ ports }) => ports))).toEqual(idsOf((await api.get('/ports?state=paused')).items));
    for (const { id, cause, ports } of groups) {
      expect(idsOf((await api.get(`/ports?group=${id}`)).items)).toEqual(idsOf(ports));
      for (const { status } of ports) expect(status.backoff[0].cause.message).toBe(cause.message);
    }
    const { sendPath } = (await api.get('/ports/已暂停')).settings;
    expect(idsOf((await api.get(`/ports?search=${encodeURIComponent(sendPath)}`)).items)).toContain('已暂停');
  });

  it('stays paused until its time, and then delivers the backlog', async () => {
    const { api, clock, pass, sendPath } = await openFixture(fixture);
    const { resumeAt } = (await api.get('/ports/已暂停')).status.backoff[0];
    await pass(Date.parse(resumeAt) - clock.now() - 1);
    expect(await readdir(sendPath)).toEqual([]);

    await pass(minutes(1));
    for (const [name, bytes] of Object.entries(waitingFiles))
      expect(await readFile(join(sendPath, name))).toEqual(bytes);
    expect((await api.get('/ports/已暂停')).status.backoff).toEqual([]);
    expect((await api.get('/ports/已暂停/backoff-periods')).items).toMatchObject([{ endedAt: expect.any(String) }]);
  });
});

// Format 1 was stored with fewer ports.
describe.each(fixtures.filter((name) => name !== 'format-1-sqlite'))('carrying on from %s', (fixture) => {
  const fileOf = async (api, portId, name) => (await api.get(`/ports/${portId}/files?search=${name}`)).items[0];

  it('knows its tokens, keys and other secrets', async () => {
    const app = await openFixture(fixture);
    const { items: tokens } = await app.api.get('/tokens');
    for (const { lastUsedAt: _, ...token } of recordOf(fixture).tokens)
      expect(tokens.find(({ id }) => id === token.id)).toMatchObject(token);
    expect((await settingsOf(app, 'over-sftp')).privateKey).toContain('PRIVATE KEY');
    expect(await settingsOf(app, 'over-oauth')).toMatchObject({
      auth: { clientSecret: 'oauth secret' },
      headers: { 'X-Api-Key': 'header secret' },
    });
    const channels = await app.store.read.q.select().from(app.store.read.t.alertChannels);
    const secrets = channels.flatMap(({ sealedSecrets }) => Object.values(app.store.vault.open(sealedSecrets)));
    expect(secrets).toEqual(expect.arrayContaining(['hook secret', 'smtp secret']));
  });

  it('sends each waiting file once, when its wait is over', async () => {
    const { partner, pass } = await openFixture(fixture);
    const delivered = () => partner.delivered.map(({ name }) => name);
    await pass(minutes(4));
    expect(partner.requests).toEqual([]);
    await pass(minutes(2));
    expect(delivered().sort()).toEqual(['failing.edi', 'login-refused.edi', 'refused.edi']);
    await pass(hours(2));
    expect(delivered().slice(3)).toEqual(['nightly.csv']);
    await pass(hours(22));
    expect(delivered().slice(4)).toEqual(['stock.csv']);
    expect(partner.delivered.every(({ headers }) => headers.authorization === 'Bearer http-secret')).toBe(true);
  });

  it('counts on from a failing port’s failures and a suspect file’s attempts', async () => {
    const { api, partner, pass } = await openFixture(fixture);
    partner.script = ({ name }) => ({ status: name === 'refused.edi' ? 422 : 500 });
    expect(await fileOf(api, 'suspect', 'refused')).toMatchObject({ status: 'unsent', attempts: 1 });
    await pass(minutes(11));
    expect(await fileOf(api, 'suspect', 'refused')).toMatchObject({ status: 'unsent', attempts: 2 });
    expect((await api.get('/ports/suspect')).status.backoff).toEqual([]);
    expect((await api.get('/ports/failing')).status.backoff).toMatchObject([{ failures: 3 }]);
  });

  it('takes no source file again that it had received or skipped', async () => {
    const { api, sources } = await openFixture(fixture);
    for (const name of ['skipped.csv', 'stock.csv', 'new.csv']) await sources.offer(name);
    for (const type of Object.keys(sources.settings)) {
      await api.post(`/ports/from-${type}/receive`);
      const { items } = await api.get(`/ports/from-${type}/files`);
      expect(
        items.map(({ name }) => name),
        type,
      ).toEqual(['new.csv', 'stock.csv']);
    }
  });
});
