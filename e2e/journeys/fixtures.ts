import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type APIRequestContext, type BrowserContext, test as base, expect, type Page } from '@playwright/test';
import type { RestClient } from '../support/rest-client';
import { callAction } from '../support/server-actions';
import { type ServerOptions, type ServerProcess, startServer } from '../support/server-process';

export { expect };

export const adminEmail = 'admin@example.com';
export const password = 'correct horse battery';

type Fixtures = {
  /** Set with `test.use`. */
  serverOptions: ServerOptions;
  /** A fresh installation, with no user until a logged-in page is asked for. */
  server: ServerProcess;
  /** With an admin's token. */
  api: RestClient;
  /** An empty folder, outside the data directory. */
  scratch: string;
  /** Push a pattern for each console error that the test brings about on purpose. Any other fails it. */
  expectedErrors: RegExp[];
  /** Opens a window with cookies of its own: logged in as a new user with that role, or not at all. */
  openWindow(role: 'admin' | 'operator' | 'viewer' | null, options?: object): Promise<Page>;
  /** `page` is logged in as `adminEmail`. This is another admin, in another browser. */
  secondWindow: Page;
  /** Not logged in. */
  visitor: Page;
  watch(context: BrowserContext): Promise<void>;
};

/** Adds the user, and leaves their session cookie in the request's context. */
export async function logInAsNew(request: APIRequestContext, server: ServerProcess, role: string, email?: string) {
  const login = { email: email ?? `${role}-${randomUUID().slice(0, 8)}@example.com`, password };
  const user = await server.api.post('/users', { ...login, role, ...(role === 'uploader' && { partners: ['Acme'] }) });
  expect((await callAction(request, server.url, 'logIn', login)).result).toMatchObject({ ok: true });
  return user;
}

// The browser logs each refusal and each lost connection by itself. Pages handle those, and tests cause them.
const networkNotice = /^Failed to load resource: (net::ERR_|the server responded with a status of (4\d\d|507))/;

export const test = base.extend<Fixtures>({
  serverOptions: [{}, { option: true }],

  async server({ serverOptions }, use, testInfo) {
    const server = await startServer(serverOptions);
    await use(server);
    await server.dispose();
    if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach('server log', { body: server.output });
  },

  baseURL: ({ server }, use) => use(server.url),
  api: ({ server }, use) => use(server.api),

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async scratch({}, use) {
    const folder = await mkdtemp(join(tmpdir(), 'breakwater-scratch-'));
    await use(folder);
    await rm(folder, { recursive: true, force: true });
  },

  // biome-ignore lint/correctness/noEmptyPattern: as above
  expectedErrors: ({}, use) => use([networkNotice]),

  async watch({ expectedErrors }, use) {
    const errors: string[] = [];
    await use(async (context) => {
      context.on('weberror', (thrown) => errors.push(String(thrown.error().stack)));
      context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      await context.addInitScript(() =>
        addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI, sourceFile }) =>
          console.error(`CSP violation: ${violatedDirective} blocked ${blockedURI} in ${sourceFile}`),
        ),
      );
    });
    const unexpected = errors.filter((error) => !expectedErrors.some((pattern) => pattern.test(error)));
    expect(unexpected, 'errors in the browser’s console').toEqual([]);
  },

  async context({ context, server, watch }, use) {
    await watch(context);
    await logInAsNew(context.request, server, 'admin', adminEmail);
    await use(context);
  },

  async openWindow({ browser, server, watch }, use) {
    const contexts: BrowserContext[] = [];
    await use(async (role, options) => {
      const context = await browser.newContext({ baseURL: server.url, ...options });
      contexts.push(context);
      await watch(context);
      if (role) await logInAsNew(context.request, server, role);
      return context.newPage();
    });
    for (const context of contexts) await context.close();
  },

  secondWindow: async ({ openWindow }, use) => use(await openWindow('admin')),
  visitor: async ({ openWindow }, use) => use(await openWindow(null)),
});
