import { readFileSync } from 'node:fs';
import type { APIRequestContext } from '@playwright/test';

const manifestUrl = new URL('../../.next/server/server-reference-manifest.json', import.meta.url);

/** Every server action in the build, with a page that can run it. */
export function serverActions(): { name: string; id: string; path: string }[] {
  return Object.entries(JSON.parse(readFileSync(manifestUrl, 'utf8')).node).map(([id, { exportedName, workers }]) => {
    const [page] = Object.keys(workers).sort((a, b) => Number(a.includes('[')) - Number(b.includes('[')));
    const path = page.replace(/^app|\/\([^)]*\)|\/page$/g, '').replace(/\[[^\]]*\]/g, 'none');
    return { name: exportedName, id, path: path || '/' };
  });
}

/** Calls an action as a page does. `result` is its `Result`, if it ran. */
export async function callAction(request: APIRequestContext, url: string, name: string, input = {}, headers = {}) {
  const action = serverActions().find((candidate) => candidate.name === name);
  if (!action) throw new Error(`The build has no server action ${name}.`);
  const response = await request.post(url + action.path, {
    headers: { 'next-action': action.id, 'content-type': 'text/plain', origin: url, ...headers },
    data: JSON.stringify([input]),
  });
  const row = /^\w+:(\{"ok":.*)$/m.exec(await response.text())?.[1];
  return { status: response.status(), result: row && JSON.parse(row) };
}
