import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { bodyOf } from '@/e2e/support/operation-kit';
import { scopeKit } from '@/e2e/support/scope-kit';

const sftp = (id, settings = {}, more = {}) => ({
  id,
  type: 'sftp',
  partner: 'Acme',
  settings: { host: 'sftp.invalid', username: 'acme', password: 'p', sendPath: '/in', ...settings },
  ...more,
});

async function withOperator(scope = { partners: ['Acme'] }) {
  const kit = await scopeKit();
  const scoped = kit.callerWith('operator', scope);
  const refusal = async (name, input) => (await scoped(name, input)).error;
  const imported = async (port) => (await scoped('importPorts', { text: JSON.stringify([port]) })).value.ports[0];
  return { ...kit, scoped, refusal, imported, adminRefusal: kit.refusal };
}

test('a grant is checked, and a new role leaves the limit in place', async () => {
  const { call, adminRefusal } = await withOperator();
  const problem = async (grant) => (await adminRefusal('createToken', { name: 'x', ...grant })).fields.ports;
  expect(await problem({ role: 'uploader' })).toMatch(/at least one/);
  expect(await problem({ role: 'viewer', ports: [] })).toMatch(/at least one/);
  expect(await problem({ role: 'admin', ports: ['freight'] })).toMatch(/An admin has every port/);
  expect(await problem({ role: 'viewer', ports: ['frieght'] })).toBe('There is no port frieght.');

  const login = { email: 'ann@example.com', password: 'correct horse' };
  const { id } = await call('addUser', { ...login, role: 'viewer', partners: [' Acme ', 'Acme'] });
  expect(await call('setUserRole', { id, role: 'operator' })).toMatchObject({ ports: [], partners: ['Acme'] });
  expect(await call('setUserRole', { id, ports: null, partners: null })).toMatchObject({
    role: 'operator',
    ports: null,
  });
});

test('a port can be made and moved only within the caller’s partners', async () => {
  const { scoped, refusal, imported, callerWith } = await withOperator();
  expect((await scoped('createPort', sftp('new', {}, { partner: 'acme' }))).value.id).toBe('new');
  expect((await scoped('duplicatePort', { id: 'new', newId: 'copy' })).ok).toBe(true);
  for (const partner of ['Payroll Bank', '']) {
    expect((await refusal('createPort', sftp('other', {}, { partner }))).fields.partner).toMatch(/Acme/);
    expect((await refusal('savePort', { id: 'new', partner })).fields.partner).toMatch(/Acme/);
    expect((await imported(sftp('new', {}, { partner }))).action).toBe('invalid');
  }
  const byId = callerWith('operator', { ports: ['freight'] });
  expect((await byId('savePort', { id: 'freight', description: 'mine' })).ok).toBe(true);
  expect((await byId('savePort', { id: 'freight', partner: 'Payroll Bank' })).ok).toBe(false);
  expect((await byId('duplicatePort', { id: 'new', newId: 'x' })).error.kind).toBe('not-found');
  expect((await byId('createPort', sftp('x'))).error.fields).toHaveProperty('id');
});

test('a hidden port’s id cannot be taken, even once the port is deleted and only its records are left', async () => {
  const { call, refusal, imported } = await withOperator();
  expect((await imported(sftp('payroll', {}, { type: 'sftp' }))).problems).toHaveProperty('id');
  await call('deletePort', { id: 'payroll' });
  expect((await refusal('createPort', sftp('payroll'))).fields).toHaveProperty('id');
});

test('the records of a partner’s deleted port stay in sight, until another partner’s port has its id', async () => {
  const { call, scoped } = await withOperator();
  const rows = async () => (await scoped('listAuditLog', { portId: 'old' })).value.items.length;
  for (const count of [2, 4]) {
    await scoped('createPort', sftp('old'));
    await scoped('deletePort', { id: 'old' });
    expect(await rows()).toBe(count);
  }
  await call('createPort', sftp('old', {}, { partner: 'Payroll Bank' }));
  expect(await rows()).toBe(0);
  await call('deletePort', { id: 'old' });
  expect(await rows()).toBe(0);
});

test('files cannot be routed to a hidden port, and routes that lead to one are masked and kept', async () => {
  const { call, scoped, refusal, imported } = await withOperator();
  const routes = [{ mask: '*.pay', to: ['payroll'] }];
  expect((await refusal('savePort', { id: 'freight', automation: { forwardTo: 'payroll' } })).fields).toEqual({
    'automation.forwardTo': 'There is no port payroll.',
  });
  expect((await refusal('savePort', { id: 'freight', automation: { routes } })).kind).toBe('invalid');
  expect((await imported(sftp('new', { receivePath: '/out' }, { automation: { routes } }))).action).toBe('invalid');

  await call('savePort', { id: 'freight', automation: { routes } });
  const { automation } = (await scoped('getPort', { id: 'freight' })).value;
  expect(automation.routes).toMatchObject([{ to: ['********'] }]);
  expect((await scoped('savePort', { id: 'freight', automation: { ...automation, maxAttempts: 3 } })).ok).toBe(true);
  expect((await imported((await scoped('exportPorts')).value.ports[0])).action).toBe('unchanged');
  expect((await call('getPort', { id: 'freight' })).automation).toMatchObject({ routes, maxAttempts: 3 });
  for (const changed of [[], [{ mask: '*', to: ['********'] }]])
    expect((await refusal('savePort', { id: 'freight', automation: { routes: changed } })).kind).toBe('forbidden');
  expect((await refusal('deletePort', { id: 'freight' })).message).toContain('from ********.');
});

test('a port cannot be pointed at the folders of an account that a hidden port uses', async () => {
  const { call, scoped, refusal } = await withOperator();
  const shared = { username: 'company', receivePath: '/out' };
  await call('createPort', sftp('payroll-sftp', { ...shared, fileMask: '*.pay' }, { partner: '' }));
  await call('createPort', sftp('ours', { ...shared, fileMask: '*.edi' }));
  const refused = async (name, input) => Object.keys((await refusal(name, input)).fields);
  expect(await refused('savePort', { id: 'ours', settings: { receivePath: 'pay' } })).toEqual(['settings.receivePath']);
  expect(await refused('savePort', { id: 'ours', settings: { fileMask: '*' } })).toEqual(['settings.fileMask']);
  expect(await refused('duplicatePort', { id: 'ours', newId: 'copy' })).toContain('settings.receivePath');
  expect(await refused('createPort', sftp('new', { ...shared, host: 'SFTP.invalid' }))).toContain('settings.sendPath');
  expect((await scoped('savePort', { id: 'ours', settings: { password: 'renewed' } })).ok).toBe(true);
  expect((await scoped('createPort', sftp('own-account'))).ok).toBe(true);
  expect((await refusal('savePort', { id: 'freight', settings: { sendPath: '/srv' } })).kind).toBe('forbidden');
});

test('a hidden port’s key cannot be named, imported or changed, and the caller’s own can', async () => {
  const { call, scoped, refusal, imported } = await withOperator();
  const { id } = await call('generateKey', { name: 'payroll key', kind: 'pgp', bits: 2048 });
  const pgp = { decryptWith: [id] };
  await call('savePort', { id: 'payroll', pgp });
  const text = String(await buffer((await call('downloadPublicKey', { id })).body));
  expect((await refusal('savePort', { id: 'freight', pgp })).fields).toHaveProperty(['pgp.decryptWith']);
  expect((await imported(sftp('new', {}, { pgp }))).action).toBe('invalid');
  expect((await refusal('importKey', { text })).kind).toBe('forbidden');

  const own = (await scoped('generateKey', { name: 'ours', kind: 'ssh' })).value;
  await call('savePort', { id: 'freight', pgp });
  expect((await scoped('listKeys')).value.items).toMatchObject([{ id: own.id }, { id, usedBy: ['freight'] }]);
  expect((await refusal('renameKey', { id, name: 'mine' })).kind).toBe('forbidden');
  expect((await scoped('deleteKey', { id: own.id })).ok).toBe(true);
});

test('an uploader’s answer is the same whatever else the port holds', async () => {
  const { callerWith, queue } = await withOperator();
  const uploader = callerWith('uploader', { ports: ['freight'] });
  const upload = (name, more = {}) => uploader('queueFile', { portId: 'freight', name, body: bodyOf('x'), ...more });
  const others = await queue('freight', 'taken.txt', 'secret', { idempotencyKey: 'k' });
  const [behind, alone] = [(await upload('taken.txt', { idempotencyKey: 'k' })).value, (await upload('new.txt')).value];
  expect(behind.id).not.toBe(others.id);
  expect({ ...behind, id: alone.id, name: alone.name }).toEqual(alone);
  expect((await upload('taken.txt', { idempotencyKey: 'k' })).value).toEqual(behind);
  expect((await upload('a', { portId: 'payroll' })).error.kind).toBe('not-found');
  expect((await uploader('getFile', { id: alone.id })).error.message).toBe('An uploader can only upload files.');
  expect((await uploader('listUploadPorts')).value.items).toEqual([{ id: 'freight' }]);
});
