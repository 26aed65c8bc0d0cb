import { expect, test } from 'vitest';
import { scopeKit } from '@/e2e/support/scope-kit';

async function auditKit() {
  const kit = await scopeKit();
  const last = async (role = 'admin', locale = 'en') =>
    (await kit.call('listAuditLog', {}, role, { locale })).items[0].message;
  return { ...kit, last };
}

test('a port’s change shows old and new values in the reader’s language', async () => {
  const { call, last } = await auditKit();
  const automation = { receiveSchedule: { everySeconds: 90 }, routes: [{ mask: '*.pay', to: ['payroll'] }] };
  await call('savePort', { id: 'freight', priority: 'critical', settings: { subfolders: true }, automation });
  const english = await last();
  for (const part of [
    'Priority (Normal → Critical)',
    'Enter subfolders (Off → On)',
    '(none → Every 1 min 30 s)',
    '(none → *.pay: payroll)',
  ])
    expect(english).toContain(part);
  expect(await last('admin', 'zh')).not.toMatch(/Normal|Critical|Off|none|Every|automation\./);
});

test('no secret is stored or shown, and a viewer gets only the host of a URL', async () => {
  const { call, last, rowsOf } = await auditKit();
  const settings = (n) => ({
    url: `https://partner.invalid/path-${n}?key=hush-${n}`,
    auth: { type: 'bearer', token: `hush-${n}` },
    headers: { 'X-Key': `hush-${n}` },
  });
  await call('createPort', { id: 'web', type: 'http', settings: settings(1) });
  await call('savePort', { id: 'web', settings: settings(2) });
  expect(await last()).toMatch(/path-1.* → .*path-2.*, Token, Headers X-Key\.$/);
  expect(await last('viewer')).not.toContain('path-');

  const { id } = await call('createAlertChannel', { type: 'slack', name: 'ops', url: 'https://chat.invalid/hush-1' });
  await call('saveAlertChannel', { id, url: 'https://chat.invalid/hush-2', locale: 'zh' });
  expect(await last()).toBe(
    'Saved the alert channel ops, and changed Language of alerts (English → Chinese), Webhook URL.',
  );
  expect(await last('operator')).toBe('Saved the alert channel ops, and changed Language of alerts, Webhook URL.');
  expect(JSON.stringify(await rowsOf('auditLog'))).not.toContain('hush');
});

test('a new role or scope shows the one before it', async () => {
  const { call, last } = await auditKit();
  const user = { email: 'ann@example.com', password: 'correct horse', role: 'viewer', ports: ['freight'] };
  await call('setUserRole', { id: (await call('addUser', user)).id, role: 'operator', partners: ['Acme'] });
  expect(await last()).toBe(
    'Made ann@example.com an operator. Limited to freight, partner Acme. Before: Viewer, limited to freight.',
  );
});
