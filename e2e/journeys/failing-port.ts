import { expect } from '@playwright/test';
import type { RestClient } from '../support/rest-client';

/** Folder ports with one file each, in backoff because `sendPath` is missing. Making that folder is the fix. */
export async function addPausedPorts(api: RestClient, ids: string[], sendPath: string) {
  const files = [];
  for (const id of ids) {
    await api.post('/ports', { id, type: 'folder', settings: { sendPath }, backoffPolicy: { threshold: 1 } });
    files.push(await api.upload(id, `${id}.csv`, id));
  }
  const paused = async () => (await api.get('/ports?state=paused')).items.map(({ id }) => id);
  await expect.poll(paused).toEqual(expect.arrayContaining(ids));
  return files;
}
