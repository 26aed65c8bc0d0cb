import { request } from 'node:http';
import type { Cause } from '@/lib/model/cause';
import { hostAndPort } from '@/lib/model/proxy';
import { isSuccess } from '../http/message';
import type { Handshake } from './handshake';

function refusalOf(status: number): Cause {
  // Some proxies answer a wrong password with 401.
  if (status === 407 || status === 401) return { code: 'proxy-login' };
  if (status === 403) return { code: 'unreachable', reason: 'proxy-forbidden' };
  const isAboutTarget = status === 404 || (status >= 500 && status !== 501);
  return isAboutTarget
    ? { code: 'unreachable', reason: 'proxy-no-route' }
    : { code: 'proxy', reason: 'proxy-protocol' };
}

/** RFC 9110, section 9.3.6. */
export const httpConnect: Handshake = (socket, { username, password }, target, done) => {
  const path = hostAndPort(target);
  const login = Buffer.from(`${username}:${password}`).toString('base64');
  const headers = {
    Host: path,
    Connection: 'keep-alive',
    'User-Agent': 'Breakwater',
    ...((username || password) && { 'Proxy-Authorization': `Basic ${login}` }),
  };
  request({ method: 'CONNECT', path, headers, createConnection: () => socket })
    .once('connect', ({ statusCode = 0, statusMessage }, _, head) => {
      if (!isSuccess(statusCode))
        return done({ ...refusalOf(statusCode), detail: `CONNECT ${path}: ${statusCode} ${statusMessage}` });
      if (head.length > 0) socket.unshift(head);
      done();
    })
    .on('error', ({ code, message }: NodeJS.ErrnoException) => {
      if (code?.startsWith('HPE_')) done({ code: 'proxy', reason: 'proxy-protocol', detail: message });
    })
    .end();
};
