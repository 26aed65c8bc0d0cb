import { expect, it } from 'vitest';
import { fakeClock } from '@/e2e/support/fake-clock';
import { testApp } from '@/e2e/support/test-app';
import { defaultSettings } from '@/lib/model/settings';

it('merges saved settings field by field, and audits what changed', async () => {
  const { call } = await testApp();
  await Promise.all([
    call('saveSettings', { backoffPolicy: { threshold: 5, stepSeconds: undefined } }),
    call('saveSettings', { backoffPolicy: { resumeEarly: true }, retention: { recordDays: 400 } }),
  ]);
  const backoffPolicy = { ...defaultSettings.backoffPolicy, threshold: 5, resumeEarly: true };
  expect(await call('getSettings', {}, 'viewer')).toEqual({ ...defaultSettings, backoffPolicy });
  expect((await call('listAuditLog')).items.map(({ message }) => message)).toEqual([
    'Changed the global settings: Resume early Off → On.',
    'Changed the global settings: Threshold 3 → 5.',
  ]);
  await expect(call('saveSettings', { retention: { contentDays: 0 } })).rejects.toMatchObject({
    fields: { 'retention.contentDays': 'Enter 1 or more.' },
  });
});

it('tells the disk’s state, and counts the instance that answers as in contact', async () => {
  const clock = fakeClock('2027-03-01T08:00:00Z');
  const { call } = await testApp({ clock });
  await clock.advance(3_600_000);
  expect(await call('getSystemStatus', {}, 'viewer')).toMatchObject({
    disk: { isLow: false },
    instances: [
      { name: 'main', isLive: true, startedAt: '2027-03-01T08:00:00.000Z', lastContactAt: '2027-03-01T09:00:00.000Z' },
    ],
  });
  await call('saveSettings', { storage: { minFreeBytes: Number.MAX_SAFE_INTEGER } });
  expect((await call('getSystemStatus')).disk.isLow).toBe(true);
});
