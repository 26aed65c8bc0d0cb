import { once } from 'node:events';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';
import { sessionCookieOf } from '@/lib/api/callers';
import { createWebServer } from '@/lib/api/server';
import { As2Inbound } from '@/lib/engine/as2/inbound';
import { restClient } from './rest-client';
import { testApp } from './test-app';

/** `testApp` behind the real web server, in this process. In place of a page it answers with the request's headers. */
export async function testApi({ trustProxy = false, takesFoldedHeaders = false, ...options } = {}) {
  const app = await testApp({ publicUrl: () => url, ...options });
  const onFault = (error) => void app.faults.push(error);
  const as2 = new As2Inbound({ store: app.store, onFault });
  onTestFinished(() => as2.stop());
  const services = {
    store: app.store,
    call: app.operations,
    version: '0.0.0-test',
    trustProxy,
    isStalled: () => app.engine?.isStalled() ?? false,
    as2,
    takesFoldedHeaders,
    onFault,
  };
  const pages = {
    isDevelopment: false,
    render: async (request, response) => void response.end(JSON.stringify(request.headers)),
  };
  const web = createWebServer(services, pages);
  await once(web.server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void web.server.close().closeAllConnections());
  const { port } = web.server.address();
  const url = `http://127.0.0.1:${port}`;
  const api = restClient(url, (await app.call('createToken', { name: 'tests', role: 'admin' })).token);

  /** A new user, and the header that carries their session. */
  async function signIn(role = 'operator', email = `${role}@example.com`) {
    const login = { email, password: 'correct horse' };
    const user = await app.call('addUser', { ...login, role });
    const { secret } = await app.call('logIn', login, null);
    return { user, secret, headers: { cookie: `${sessionCookieOf(app.store)}=${secret}` } };
  }

  /** A request whose bytes the test writes itself. `heard` resolves with all that came, once that fits. */
  function rawRequest(requestLine: string, headers: Record<string, string | number> = {}) {
    const socket = connect(port, '127.0.0.1').on('error', () => {});
    onTestFinished(() => void socket.destroy());
    const lines = Object.entries({ host: 'test', authorization: `Bearer ${api.token}`, ...headers });
    socket.write(`${requestLine} HTTP/1.1\r\n${lines.map((line) => `${line.join(': ')}\r\n`).join('')}\r\n`);
    let text = '';
    socket.setEncoding('utf8').on('data', (chunk) => {
      text += chunk;
    });
    async function heard(pattern: RegExp) {
      while (!pattern.test(text)) await once(socket, 'data');
      return text;
    }
    return { socket, heard, closed: new Promise((resolve) => socket.on('close', () => resolve(text))) };
  }

  return { ...app, services, web, url, api, signIn, rawRequest };
}
