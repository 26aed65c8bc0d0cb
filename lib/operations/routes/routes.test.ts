import { mkdir, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { forTest } from '@/e2e/servers/transport-kit';
import { operationKit } from '@/e2e/support/operation-kit';

const routes = [
  { mask: '*.edi', contains: 'ST*850', to: ['orders', 'archive'] },
  { mask: 'INV*, */credit/*', to: ['invoices', 'archive'] },
];

/** Port `erp` routes to three Folder ports. */
async function erpKit({ automation = {}, invoices = {}, archive = {} } = {}) {
  const kit = await operationKit({ engine: true });
  const { call, folderPort, idle } = kit;
  const folders = {
    orders: await folderPort('orders'),
    invoices: await folderPort('invoices', invoices),
    archive: await folderPort('archive', archive),
  };
  const settings = { afterReceive: 'delete', subfolders: true };
  const erp = await folderPort('erp', { settings, automation: { routes, ...automation } });
  return {
    ...kit,
    folders,
    erp,
    async receive(files) {
      for (const [path, contents] of Object.entries(files)) {
        await mkdir(dirname(join(erp.receivePath, path)), { recursive: true });
        await writeFile(join(erp.receivePath, path), contents as string);
      }
      await call('receiveFiles', { portId: 'erp' });
      await idle();
    },
    at: async (id) => (await readdir(folders[id].sendPath, { recursive: true })).sort(),
    files: async (portId, filter = {}) => (await call('listFiles', { portId, ...filter })).items.reverse(),
    alerts: async () => (await kit.rowsOf('alerts')).map(({ alert }) => alert),
  };
}

describe('routes', () => {
  test('the first that fits takes the file, by name, subfolder and contents', async () => {
    const archive = { automation: { nameTemplate: '{folder}/{name}' } };
    const { receive, at, files, folders } = await erpKit({ archive });
    await receive({ 'INV-1.edi': 'ST*850*1', 'day/INV-2.edi': 'ST*810*1', 'day/credit/3.pdf': 'note' });
    expect(await at('orders')).toEqual(['INV-1.edi']);
    expect(await at('invoices')).toEqual(['3.pdf', 'INV-2.edi']);
    expect(await readFile(join(folders.archive.sendPath, 'day/credit/3.pdf'), 'utf8')).toBe('note');
    expect(await files('archive', { search: 'INV-2' })).toMatchObject([
      { name: 'day/INV-2.edi', originalName: 'INV-2.edi', folder: 'day' },
    ]);
  });

  test.each([100_000, 3_000_000])('look at exactly the first 64 KiB of %i bytes', async (size) => {
    const { receive, at, files, call } = await erpKit();
    const withTextAt = (offset) => `${'x'.repeat(offset)}ST*850`.padEnd(size);
    await receive({ 'in.edi': withTextAt(65_530), 'out.edi': withTextAt(65_531) });
    expect(await at('orders')).toEqual(['in.edi']);
    expect(await files('erp', { unrouted: true })).toMatchObject([{ name: 'out.edi' }]);
    const preview = await call('previewRoutes', { portId: 'erp' });
    expect(Object.fromEntries(preview.files.map(({ name, route }) => [name, route]))).toEqual({
      'in.edi': 0,
      'out.edi': null,
    });
  });

  test('one that is saved during a download looks inside that file', async () => {
    const { call, idle, at, filesOnDisk } = await erpKit();
    const partner = await forTest(startHttpPartner());
    let finish: () => void;
    partner.script = (_, response) => {
      partner.script = undefined;
      response.write('ST*850'.padEnd(400_000));
      finish = () => response.end();
      return 'handled';
    };
    await call('createPort', { id: 'web', type: 'http', settings: { receiveUrl: `${partner.url}/order.edi` } });
    const receiving = call('receiveFiles', { portId: 'web' });
    await expect.poll(filesOnDisk).toHaveLength(1);
    await call('savePort', { id: 'web', automation: { routes } });
    finish();
    await receiving;
    await idle();
    expect(await at('orders')).toEqual(['order.edi']);
  });

  test('a paused destination holds up no other, and the flow says so', async () => {
    const { receive, at, advance, call } = await erpKit({ invoices: { isUp: false } });
    await receive({ 'INV-1.pdf': 'one' });
    await advance(600);
    await receive({ 'INV-2.pdf': 'two' });
    expect(await at('archive')).toEqual(['INV-1.pdf', 'INV-2.pdf']);
    const { ports, links } = await call('getFlow', { search: 'INVOI' }, 'viewer');
    expect(links).toEqual([
      { from: 'erp', to: 'invoices', routes: [{ mask: 'INV*, */credit/*', contains: null }], isFallback: false },
    ]);
    expect(ports[1]).toMatchObject({ id: 'invoices', status: { condition: { kind: 'paused' }, files: { unsent: 2 } } });
  });

  test('a file that fits none is kept, marked and alerted, and is routed again once', async () => {
    const { receive, at, files, alerts, call, refusal, idle } = await erpKit({ automation: { contentDays: 0 } });
    await receive({ 'odd.txt': 'odd' });
    await receive({ 'other.csv': 'other' });
    const [odd] = await files('erp', { unrouted: true });
    expect((await alerts())[0]).toEqual({ event: 'files.unrouted', count: 1, names: ['odd.txt'] });
    expect(await text((await call('downloadFile', { id: odd.id })).body)).toBe('odd');
    expect(await call('routeFiles', { portId: 'erp' })).toEqual({ routed: 0, unrouted: 2 });

    await call('savePort', { id: 'erp', automation: { routes: [{ contains: 'odd', to: ['orders', 'archive'] }] } });
    const twice = await Promise.all([call('routeFiles', { portId: 'erp' }), call('routeFiles', { portId: 'erp' })]);
    await idle();
    expect(twice.map(({ routed }) => routed).sort()).toEqual([0, 1]);
    expect([await at('orders'), await at('archive')]).toEqual([['odd.txt'], ['odd.txt']]);
    expect(await call('getFile', { id: odd.id })).toMatchObject({
      unrouted: false,
      hasContent: false,
      copies: [{}, {}],
    });
    expect(await refusal('routeFile', { id: odd.id })).toMatchObject({ code: 'file-not-unrouted' });
    expect((await call('getFlow', { sourceId: 'erp' })).ports[0]).toMatchObject({ id: 'erp', unrouted: 1 });
    expect(await alerts()).toHaveLength(2);
  });

  test('an unrouted file is lost with its port only if that is asked for, or it was downloaded', async () => {
    const { receive, files, call, refusal } = await erpKit();
    await receive({ 'odd.txt': 'odd' });
    expect(await refusal('deletePort', { id: 'erp' })).toMatchObject({ code: 'port-holds-received' });
    await text((await call('downloadFile', { id: (await files('erp'))[0].id })).body);
    await call('deletePort', { id: 'erp' });
    expect(await files('erp')).toMatchObject([{ unrouted: false }]);
  });

  test('forwardTo takes what fits none', async () => {
    const { receive, at, alerts } = await erpKit({ automation: { forwardTo: 'archive' } });
    await receive({ 'odd.txt': 'odd' });
    expect([await at('archive'), await alerts()]).toEqual([['odd.txt'], []]);
  });

  test('a preview tries unsaved routes and uses up no number, and a viewer may not probe contents', async () => {
    const { call, refusal } = await erpKit({ archive: { automation: { nameTemplate: '{seq:2}{ext}' } } });
    const samples = [{ name: 'a.xml', text: '<订单>' }];
    const input = { portId: 'erp', routes: [{ contains: '订单', to: ['archive', 'typo'] }], samples };
    await call('previewRoutes', input);
    expect((await call('previewRoutes', input)).files[0].copies).toEqual([
      { portId: 'archive', name: '01.xml' },
      { portId: 'typo', name: null },
    ]);
    expect(await refusal('previewRoutes', input, 'viewer')).toMatchObject({ kind: 'forbidden' });
  });

  test('keep their destinations from being deleted, and need ones that take files', async () => {
    const { call, refusal } = await erpKit();
    expect(await refusal('deletePort', { id: 'archive' })).toMatchObject({ code: 'port-forwarded-to' });
    expect((await refusal('savePort', { id: 'archive', settings: { sendPath: '' } })).message).toContain('erp');
    const { fields } = await refusal('savePort', { id: 'erp', automation: { routes: [{ to: ['typo', 'erp'] }] } });
    expect(fields).toEqual({
      'automation.routes.0.to.0': 'There is no port typo.',
      'automation.routes.0.to.1': 'A port cannot forward to itself.',
    });
    await call('deletePort', { id: 'erp' });
    expect(await call('deletePort', { id: 'archive' })).toEqual({});
  });

  test('are carried by an export, in any order of its ports', async () => {
    const { call } = await erpKit({
      archive: { automation: { nameTemplate: '{id}', order: 'strict', contentDays: 0 } },
    });
    const exported = await call('exportPorts');
    const input = { text: JSON.stringify(exported.ports.toReversed()) };
    const other = await operationKit();
    expect(await other.call('importPorts', input)).toMatchObject({ applied: true });
    expect((await other.call('exportPorts')).ports).toEqual(exported.ports.toReversed());
    expect((await other.call('getFlow')).links).toEqual((await call('getFlow')).links);
    expect((await other.call('importPorts', input)).ports.map(({ action }) => action)).toEqual(
      Array(4).fill('unchanged'),
    );
  });
});

describe('loops', () => {
  const toBack = { mask: '*.edi', to: ['archive', 'back'] };

  test.each([
    ['a route', [toBack], null, true],
    ['a route that an earlier one leaves nothing to', [{ to: ['archive'] }, toBack], null, false],
    ['a route after one that looks at contents', [{ contains: 'x', to: ['archive'] }, toBack], null, true],
    ['a template that keeps the extension', [toBack], '{seq}_{name}', true],
    ['a template that takes the file out of the route', [toBack], '{name}.bak', false],
    ['a template with a subfolder that is entered', [toBack], '{date}/{name}', true],
  ])('through %s', async (_, routes, nameTemplate, isLoop) => {
    const { call, erp } = await erpKit();
    const settings = { sendPath: erp.receivePath };
    await call('createPort', { id: 'back', type: 'folder', settings, automation: { nameTemplate } });
    const { fields } = await call('savePort', { id: 'erp', automation: { routes } }).catch((failure) => failure);
    const path = `automation.routes.${routes.length - 1}.to.1`;
    expect(fields).toEqual(isLoop ? { [path]: expect.stringContaining('erp → back → erp') } : undefined);
  });

  test.each([null, '{seq}_{name}', 'again/{name}'])(
    'through a link are stopped, with template %s',
    async (nameTemplate) => {
      const automation = { receiveSchedule: { everySeconds: 60 }, routes: [{ to: ['invoices', 'archive'] }] };
      const archive = { settings: { ifExists: 'overwrite' } };
      const kit = await erpKit({ automation, archive, invoices: { automation: { nameTemplate } } });
      await rm(kit.folders.invoices.sendPath, { recursive: true });
      await symlink(kit.erp.receivePath, kit.folders.invoices.sendPath);
      await kit.call('savePort', { id: 'invoices' });
      await kit.receive({ 'a.edi': 'a' });
      await kit.advance(1800);
      for (const id of ['invoices', 'archive'])
        expect((await kit.call('getPort', { id })).status.files).toMatchObject({ success: 10, error: 1, unsent: 0 });
    },
  );
});
