import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runCommand } from '../support/server-process';
import { addPausedPorts } from './failing-port';
import { expect, test } from './fixtures';
import { expectAccessible } from './port-pages';

test('an operator acknowledges an outage, writes to the partner, and reports on it afterwards', async ({
  page,
  context,
  api,
  scratch,
}) => {
  const sendPath = join(scratch, 'out');
  await addPausedPorts(api, ['acme'], sendPath);
  await api.patch('/ports/acme', { partner: 'Acme & Sons' });
  const colleague = await context.newPage();
  for (const each of [colleague, page]) await each.goto('/ports/acme/transactions');
  const incident = page.getByRole('region', { name: 'Incident' });
  const strip = page.getByRole('region', { name: 'Availability' });
  await expect(strip).toContainText('Never');

  await incident.getByRole('button', { name: 'Acknowledge' }).click();
  await page.getByLabel('Note').fill('Called <b>Li</b>');
  await page.keyboard.press('Enter');
  await expect(colleague.getByRole('region', { name: 'Incident' })).toContainText('Called <b>Li</b>');
  expect((await api.get('/ports/acme')).status.state).toBe('paused');

  await context.grantPermissions(['clipboard-read']);
  await incident.getByRole('button', { name: 'Message for the partner' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Message')).toHaveValue(/1 file has been waiting/);
  await expectAccessible(page);
  await dialog.getByLabel('Language').selectOption('zh');
  await expect(dialog.getByLabel('Message')).toHaveValue(/^您好/);
  await dialog.getByRole('button', { name: 'Copy message' }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('1 个文件等待发送');

  await mkdir(sendPath);
  await api.post('/ports/acme/send', {});
  await expect(incident).toBeHidden();
  await expect(strip).toContainText('just now');
  await expect(strip.getByRole('img')).toHaveAccessibleName(/down for/);

  await page.getByRole('link', { name: 'Reports' }).click();
  await page.getByRole('link', { name: 'Acme & Sons' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Partner report: Acme & Sons');
  const incidents = page.getByRole('region', { name: 'Incidents' });
  await expect(incidents.getByRole('row')).toHaveText([/Our own pause/, /acme.*Called/]);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    incidents.getByRole('link', { name: 'Export CSV' }).click(),
  ]);
  expect(await readFile(await download.path(), 'utf8')).toContain('"Acme & Sons","acme"');

  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('navigation')).toBeHidden();
  await expect(incidents.getByText('Called')).toBeHidden();
  await page.emulateMedia({ media: 'screen' });
  await page.getByLabel('Period').selectOption('Last month');
  await page.reload();
  await expect(incidents).toContainText('No incident in this period');
});

test('an admin limits a channel, and an edit keeps what it does not touch', async ({ page, api }) => {
  const { id } = await api.post('/alert-channels', { type: 'webhook', name: 'Pager', url: 'http://127.0.0.1:1' });
  await page.goto('/settings/alerts');
  async function edit() {
    await page.getByRole('button', { name: 'Actions for Pager' }).click();
    await page.getByRole('menuitem', { name: 'Edit' }).click();
  }
  await edit();
  await page.getByText('Only some alerts').click();
  await page.getByLabel('Partners').fill(' Acme, Inc. \n\nGlobex');
  await page.getByLabel('Critical').check();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Only: Acme, Inc., Globex · Critical')).toBeVisible();

  await edit();
  await page.getByLabel('Incident resolved').check();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await api.get('/alert-channels')).items).toMatchObject([
    { id, filter: { partners: ['Acme, Inc.', 'Globex'], priorities: ['critical'], events: ['incident.resolved'] } },
  ]);
});

test('a script lists incidents, acknowledges one and prints the report', async ({ server, api, scratch, request }) => {
  const run = (...args) => runCommand([...args, '--url', server.url], { env: { BREAKWATER_TOKEN: api.token } });
  expect(await run('incidents')).toMatchObject({ status: 0, stdout: 'No incident is open.\n' });
  await addPausedPorts(api, ['acme'], join(scratch, 'out'));
  expect(await run('acknowledge', '1', 'on', 'it')).toMatchObject({
    status: 0,
    stdout: 'Acknowledged incident 1 on acme.\n',
  });
  expect(await run('incidents')).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/^1 +acme +open .*: on it/m),
  });
  expect((await run('report', '--from', '2020-01-01')).stdout).toMatch(/^\(port acme\) +[\d.]+% +1 +0 +0/m);
  expect((await run('report', '--csv')).stdout).toMatch(/^"partner",.*\r\n.*"acme",1,/);

  const metrics = await request.get(`${server.url}/metrics`, { headers: { authorization: `Bearer ${api.token}` } });
  expect((await metrics.text()).split('\n')).toEqual(
    expect.arrayContaining(['breakwater_incidents_open 1', 'breakwater_port_incident_acknowledged{port="acme"} 1']),
  );
});
