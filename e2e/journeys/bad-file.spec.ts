import { startHttpPartner } from '../servers/http-partner';
import { expect, test } from './fixtures';
import { expectAccessible, fact, indicator, suspensionDialog } from './port-pages';

test('a lone bad file is named and set aside, and goes after a newer one only when confirmed', async ({
  page,
  api,
}) => {
  const partner = await startHttpPartner();
  partner.script = ({ body }) => (body.toString() === 'old' ? { status: 422 } : undefined);
  await api.post('/ports', {
    id: 'shop',
    type: 'http',
    settings: { url: partner.url },
    backoffPolicy: { threshold: 1 },
  });
  const old = await api.upload('shop', 'stock.csv', 'old');
  await page.goto('/ports/shop/transactions');
  await expect(page.getByRole('region', { name: 'Diagnosis' })).toContainText('Only stock.csv has failed.');
  await api.upload('shop', 'stock.csv', 'new');
  await expect(fact(page, 'Files waiting')).toContainText('2');
  await expectAccessible(page);

  await indicator(page).click();
  await suspensionDialog(page).getByRole('button', { name: 'Set aside and send the rest' }).click();
  await expect(indicator(page)).toBeHidden();
  const bodies = () => partner.delivered.map(({ body }) => body.toString());
  await expect.poll(bodies).toEqual(['new']);

  partner.script = undefined;
  await page.getByRole('checkbox', { name: 'Select every file shown' }).check();
  await page.getByRole('button', { name: 'Re-queue' }).click();
  await expect(page.getByText('No file was re-queued. 1 was left out, since a newer file')).toBeVisible();
  await page.goto(`/files/${old.id}`);
  await page.getByRole('button', { name: 'Re-queue' }).click();
  await expect(page.getByText('Send an older version of stock.csv?')).toBeVisible();
  await page.getByRole('button', { name: 'Re-queue anyway' }).click();
  await expect.poll(bodies).toEqual(['new', 'old']);
  await partner.stop();
});

test('a receive-only port shows a manual run, its own way out, and a hold as it begins', async ({ page, api }) => {
  const partner = await startHttpPartner();
  partner.script = () => ({ status: 500 });
  await api.post('/ports', {
    id: 'feed',
    type: 'http',
    settings: { receiveUrl: partner.url },
    automation: { receiveSchedule: { everySeconds: 1 } },
    backoffPolicy: { threshold: 1 },
  });
  await page.goto('/ports/feed/automation');
  await indicator(page).click();
  await expect(suspensionDialog(page)).toContainText('an automated receive reaches the source.');
  partner.script = () => ({ status: 502 });
  await suspensionDialog(page).getByRole('button', { name: 'Receive now' }).click();
  await expect(suspensionDialog(page)).toContainText('HTTP 502');
  await page.keyboard.press('Escape');
  await expect(fact(page, 'Last Result')).toContainText(/^FailedManual run at .*: Failed$/);
  const firstListed = page.getByText('Next runs, in your time zone:').locator('time').first();
  const { resumeAt } = (await api.get('/ports/feed')).status.backoff[0];
  await expect(firstListed).toHaveAttribute('datetime', resumeAt);

  const until = new Date(Date.now() + 7_200_000);
  await api.put('/ports/feed/hold', { from: new Date(Date.now() + 3000), until, reason: 'Upgrade' });
  await expect(firstListed).toHaveAttribute('datetime', until.toISOString());
  await expect(fact(page, 'Status')).toHaveText('On hold');
  await partner.stop();
});
