import { expect, test } from 'vitest';
import { operationKit } from '@/e2e/support/operation-kit';

const api = {
  id: 'api',
  type: 'http',
  settings: {
    url: 'https://partner.invalid/in?key=k',
    headers: { 'X-Key': 'k' },
    auth: { type: 'bearer', token: 't' },
  },
  backoffPolicy: { threshold: 5 },
};
const textOf = (...ports) => JSON.stringify({ ports }, null, 2);
const actionsOf = ({ ports }) => ports.map(({ action }) => action);

test('an export that is imported again, as Windows saves it, changes nothing and keeps a backoff', async () => {
  const { call, pausedPorts } = await operationKit({ engine: true });
  await pausedPorts('paused');
  await call('createPort', api);
  const before = await call('listPorts');
  const text = `\ufeff${textOf(...(await call('exportPorts')).ports).replaceAll('\n', '\r\n')}`;
  expect(actionsOf(await call('importPorts', { text }, 'operator'))).toEqual(['unchanged', 'unchanged']);
  expect(await call('listPorts')).toEqual(before);
});

test('a preview names the changes and makes none', async () => {
  const { call } = await operationKit();
  await call('createPort', api);
  const [exported] = (await call('exportPorts', { ids: ['api'] })).ports;
  const text = textOf({ ...exported, contact: 'Desk', backoffPolicy: {}, settings: { auth: { token: 'new' } } });
  const preview = await call('importPorts', { text, preview: true });
  expect(preview.applied).toBe(false);
  expect(preview.ports[0].changes).toEqual([
    { path: 'settings.auth.token', from: '********', to: '********' },
    { path: 'contact', from: '', to: 'Desk' },
    { path: 'backoffPolicy.threshold', from: 5, to: null },
  ]);
  expect((await call('getPort', { id: 'api' })).revision).toBe(1);
  expect(await call('importPorts', { text })).toEqual({ ...preview, applied: true });
  expect(await call('getPort', { id: 'api' })).toMatchObject({ contact: 'Desk', secretsSet: ['auth.token'] });
});

test('ports move to another installation without their secrets, in any order', async () => {
  const [here, there] = [await operationKit(), await operationKit()];
  await here.folderPort('inbox');
  await here.call('createPort', api);
  await here.call('savePort', { id: 'inbox', automation: { forwardTo: 'api' } });
  const text = JSON.stringify(await here.call('exportPorts'));
  const { ports } = await there.call('importPorts', { text });
  expect(ports.map(({ action, needsSecret }) => [action, needsSecret])).toEqual([
    ['create', false],
    ['create', true],
  ]);
  const { settings } = await there.call('getPort', { id: 'api' });
  expect(settings).toMatchObject({ url: 'https://partner.invalid/in?key=********', headers: { 'X-Key': '********' } });
  expect(actionsOf(await there.call('importPorts', { text }))).toEqual(['unchanged', 'unchanged']);
});

test('one bad entry keeps all from being applied', async () => {
  const { call } = await operationKit();
  const lost = { ...api, id: 'lost', automation: { forwardTo: 'missing' } };
  for (const bad of [api, lost, 7, { id: 'x', type: 'as2', settings: {} }]) {
    const answer = await call('importPorts', { text: textOf(api, bad) });
    expect([answer.applied, ...actionsOf(answer)]).toEqual([false, 'create', 'invalid']);
  }
  expect((await call('listPorts')).items).toEqual([]);
});

test.each([
  [Buffer.from(`\ufeff${textOf(api)}`, 'utf16le').toString(), 'import-encoding'],
  ['{"ports": [', 'import-json'],
  ['{"port": []}', 'import-form'],
])('a file that cannot be read is refused with its cause (%#)', async (text, code) => {
  const { refusal } = await operationKit();
  expect(await refusal('importPorts', { text })).toMatchObject({ kind: 'invalid', code });
});

test.each([
  ['\ufeff\r\n{\r\n"ports": [],\r\n}', 'not valid JSON near line 4.'],
  ['{\n// ours\n"ports": []\n}', 'not valid JSON near line 2.'],
  ['', 'not valid JSON.'],
])('broken JSON is refused with its line, where that is known (%#)', async (text, words) => {
  const { refusal } = await operationKit();
  expect((await refusal('importPorts', { text })).message).toContain(words);
});

test('an import is refused if one of its ports was saved after the preview', async () => {
  const { call, refusal } = await operationKit();
  await call('createPort', api);
  const text = textOf({ ...api, contact: 'File' });
  const { revision } = await call('importPorts', { text, preview: true });
  await call('savePort', { id: 'api', contact: 'Desk' });
  expect(await refusal('importPorts', { text, revision })).toMatchObject({ kind: 'conflict', code: 'import-outdated' });
  const again = await call('importPorts', { text, preview: true });
  expect(again.ports[0].changes).toEqual([{ path: 'contact', from: 'Desk', to: 'File' }]);
  expect((await call('importPorts', { text, revision: again.revision })).applied).toBe(true);
});

test.each([
  [`[${'{},'.repeat(1e6)}{}]`, 'import-too-many'],
  ['['.repeat(1e6), 'import-form'],
  [`[${'{},'.repeat(1000)}{}]`, 'import-mostly-invalid'],
  [`[${`[${'0,'.repeat(999)}0],`.repeat(2000)}0]`, 'import-too-many-values'],
])('a large file that holds no ports is refused early (%#)', async (text, code) => {
  const { refusal } = await operationKit();
  expect(await refusal('importPorts', { text })).toMatchObject({ code });
});

test('brackets and commas in text count for nothing', async () => {
  const { call } = await operationKit();
  const text = textOf({ ...api, description: `\\"${'[,'.repeat(100)}` });
  expect((await call('importPorts', { text })).applied).toBe(true);
});
