import { restRoutes } from '../../lib/api/rest-routes';
import { contract, partnerChecks } from '../../lib/model/contract';
import { callAction, serverActions } from '../support/server-actions';
import { expect, logInAsNew, test } from './fixtures';

// Written out here, and not read from the contract, so that a slip in the contract fails this test.
const addedByRole = {
  nobody: 'getSetupState createFirstAdmin logIn logOut getLoginMethods startSingleSignOn finishSingleSignOn',
  viewer: `listPorts getPort listBackoffGroups listFiles getFile getRun listCycles listBackoffPeriods getKeyMetrics
    getHistory listApplicationLog listTransactionLog listAuditLog exportApplicationLog exportTransactionLog
    exportAuditLog getSettings getSystemStatus getSamples changeOwnPassword listUploadLinks
    countFiles listPartners listAttention getFlow previewName listDeadlines listIncidents getIncident listKeys getKey
    downloadPublicKey getPartnerSheet downloadProof
    exportIncidents getPartnerMessage getPartnerReport exportPartnerReport getAvailability`,
  operator: `createPort savePort deletePort duplicatePort countSourceFiles testPort trustHostKey generatePortKey holdPort liftHold
    retryPorts exportPorts importPorts getImportTemplate queueFile downloadFile requeueFile resendFile deleteFile requeueFiles deleteFiles
    sendFiles receiveFiles skipExistingFiles trustCertificate addSamples setSamplePartner removeSamples
    createUploadLink revokeUploadLink listUploadPorts previewPortDeletion previewFileDeletion previewSend checkDownload
    setFileAside holdPorts liftHolds previewRoutes routeFile routeFiles acknowledgeIncident importKey generateKey
    renameKey deleteKey`,
};
const roles = ['nobody', 'viewer', 'operator', 'admin'];
const uploaderOperations = `${addedByRole.nobody} queueFile listUploadPorts changeOwnPassword`.split(' ');

function expectedFor(role: string, operation: string): string {
  if (role === 'uploader') return uploaderOperations.includes(operation) ? 'allowed' : 'forbidden';
  const least = Object.values(addedByRole).findIndex((names) => names.split(/\s+/).includes(operation));
  if (role === 'admin' || (least >= 0 && least <= roles.indexOf(role))) return 'allowed';
  return role === 'nobody' ? 'unauthenticated' : 'forbidden';
}

const verdictOf = (status: number) => ({ 401: 'unauthenticated', 403: 'forbidden', 500: 'fault' })[status] ?? 'allowed';

/** Past the role's check, this is refused as invalid, so the walk changes nothing. */
const unusable = { noSuchField: true };

const isDownload = (name: string) => restRoutes.find(({ operation }) => operation === name)?.downloads;

const consoleRoutes = [
  ...Object.keys(contract)
    .filter((name) => contract[name].kind === 'read')
    .map((name) => ['GET', `/${isDownload(name) ? 'export' : 'read'}/${name}`, name]),
  ...partnerChecks.map((name) => ['POST', `/check/${name}`, name]),
  ['POST', '/ports/none/files', 'queueFile'],
  ['GET', '/files/none/content', 'downloadFile'],
  ['GET', '/openapi.json', 'changeOwnPassword'],
];

for (const role of [...roles, 'uploader']) {
  test(`${role}: every REST route`, async ({ server, request }) => {
    const headers = role === 'nobody' ? {} : { authorization: `Bearer ${(await server.apiAs(role)).token}` };
    // An admin's cookie must add nothing here.
    await logInAsNew(request, server, 'admin');
    const routes = restRoutes.map(({ method, path, operation }) => [method, `/api/v1${path}`, operation]);
    routes.push(['GET', '/metrics', 'getKeyMetrics'], ['GET', '/api/v1/openapi.json', 'changeOwnPassword']);
    for (const [method, path, operation] of routes) {
      const answer = await request.fetch(path.replace('{id}', 'none'), { method, headers, params: unusable });
      expect.soft(verdictOf(answer.status()), `${method} ${path}`).toBe(expectedFor(role, operation));
    }
  });

  test(`${role}: every route of the console`, async ({ server, request }) => {
    if (role !== 'nobody') await logInAsNew(request, server, role);
    // Nor must an admin's token here.
    const headers = { authorization: `Bearer ${server.api.token}` };
    for (const [method, path, operation] of consoleRoutes) {
      const answer = await request.fetch(`/api/console${path}`, { method, headers });
      expect
        .soft(verdictOf(answer.status()), `${method} ${path}`)
        .toBe(role === 'nobody' ? 'unauthenticated' : expectedFor(role, operation));
    }
  });

  test(`${role}: every server action`, async ({ server, request }) => {
    if (role !== 'nobody') await logInAsNew(request, server, role);
    const names = serverActions().map(({ name }) => name);
    expect(names.filter((name) => !(name in contract))).toEqual([]);
    for (const name of [...names.filter((other) => other !== 'logOut'), 'logOut']) {
      const { result } = await callAction(request, server.url, name, unusable);
      const verdict = result.ok || result.error.kind === 'invalid' ? 'allowed' : result.error.kind;
      expect.soft(verdict, name).toBe(expectedFor(role, name));
    }
  });
}

test('with no login, pages and the event stream give nothing away', async ({ request }) => {
  for (const path of ['/', '/ports', '/ports/p/settings', '/activity', '/settings/users', '/anything']) {
    const answer = await request.get(path, { maxRedirects: 0 });
    expect([answer.headers().location, await answer.text()]).toEqual([expect.stringMatching(/^\/login/), '']);
  }
  expect((await request.get('/api/console/events')).status()).toBe(401);
});

test('a server action from another origin is refused', async ({ server, api, request }) => {
  await logInAsNew(request, server, 'admin');
  const input = { name: 'unwanted', role: 'admin' };
  const { status } = await callAction(request, server.url, 'createToken', input, { origin: 'https://other.example' });
  expect(status).toBe(403);
  expect((await api.get('/tokens')).items).toHaveLength(1);
});

test('the one-time link makes the first admin, who is then logged in', async ({ server, visitor }) => {
  await visitor.goto(await server.setupLink());
  await visitor.getByLabel('Email').fill('clerk@example.com');
  await visitor.getByLabel('Password', { exact: true }).fill('correct horse');
  await visitor.getByRole('button', { name: 'Create admin' }).click();
  await expect(visitor).toHaveURL('/');

  await server.restart();
  await server.stop();
  expect(server.log.filter(({ code }) => code === 'setup-link')).toHaveLength(1);
});

test('an open page goes to the login when its user is removed', async ({ api, openWindow }) => {
  const page = await openWindow('viewer');
  await page.goto('/ports');
  await api.delete(`/users/${(await api.get('/users')).items[0].id}`);
  await expect(page).toHaveURL(/\/login/);
});
