import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { portTypeErrors } from '@/lib/i18n/en/port-type-errors';
import { ftp } from './ftp';
import { http } from './http';
import { s3 } from './s3';

const basic = (username, password) => ({ type: 'basic', username, password });

const cases = {
  http: {
    definition: http,
    taken: [
      [
        { url: ' api.example.com:8443/in/{name}\r\n', method: ' put' },
        { url: 'https://api.example.com:8443/in/{name}', method: 'PUT' },
      ],
      [
        { url: 'https://edi:p%40ss:@x@example.com/a@b' },
        { url: 'https://example.com/a@b', auth: basic('edi', 'p@ss:@x') },
      ],
      [
        { url: 'http://audit@example.com', auth: basic('deputy', 'kept') },
        { url: 'http://example.com', auth: basic('audit', 'kept') },
      ],
      [
        { url: 'https://a:b@example.com/in', receiveUrl: 'https://a:b@example.com/out' },
        { receiveUrl: 'https://example.com/out', auth: basic('a', 'b') },
      ],
      [{ headers: { ' X-Key: ': ' abc\r\n', '': '' } }, { headers: { 'X-Key': 'abc' } }],
      [{ auth: { type: 'bearer', token: 'Bearer abc\n' } }, { auth: { token: 'abc' } }],
    ],
    refused: [
      [{ url: 'ftp://example.com' }, 'url', 'url-http'],
      [{ url: 'file:///etc/hosts' }, 'url', 'url-http'],
      [{ url: 'https://exa mple.com' }, 'url', 'url-http'],
      [{ url: 'https://example.com/a\r\nb' }, 'url', 'url-http'],
      [{ url: 'https://{name}.example.com/' }, 'url', 'url-name-in-host'],
      [{ receiveUrl: 'https://example.com/{name}' }, 'receiveUrl', 'url-name-in-receive'],
      [{ url: 'https://a:b@example.com', auth: { type: 'bearer' } }, 'url', 'url-login'],
      [{ url: 'https://a:b@example.com', receiveUrl: 'https://c:d@example.com' }, 'receiveUrl', 'url-login'],
      [{ headers: { A: 'b\r\nC: d' } }, 'headers', 'header-value'],
      [{ headers: { 'A\r\nB': 'c' } }, 'headers', 'header-name'],
      [{ headers: { 'Content-Length': '1' } }, 'headers', 'header-reserved'],
      [{ headers: { A: '1', a: '2' } }, 'headers', 'header-repeated'],
      [{ headers: { authorization: 'x' }, auth: basic('a', 'b') }, 'headers', 'header-authorization'],
      [{ auth: { type: 'bearer', token: 'a\r\nb' } }, 'auth.token', 'line-break'],
      [{ auth: { type: 'oauth2', clientId: 'a' } }, 'auth.tokenUrl', 'login-incomplete'],
      [{ clientKey: 'key' }, 'clientCertificate', 'client-certificate-missing'],
    ],
  },
  ftp: {
    definition: ftp,
    taken: [
      [
        { host: ' ftps://edi:pw@Example.com:990/in/ ' },
        { host: 'example.com', tcpPort: 990, tls: 'implicit', username: 'edi', password: 'pw', sendPath: '/in' },
      ],
      [{ host: 'ftps://example.com:21' }, { tcpPort: 21, tls: 'explicit' }],
      [{ host: 'ftp://example.com' }, { tcpPort: null, tls: 'explicit' }],
      [
        { host: 'example.com', password: ' a b \r\n', tls: 'None' },
        { password: ' a b ', tls: 'none' },
      ],
    ],
    refused: [
      [{ host: 'sftp://example.com' }, 'host', 'host'],
      [{ host: 'example.com', username: 'a\r\nDELE b' }, 'username', 'line-break'],
      [{ host: 'ftp://a:b%0D%0Ac@example.com' }, 'password', 'line-break'],
      [{ host: 'example.com', sendPath: 'a\nb' }, 'sendPath', 'path-control'],
    ],
  },
  s3: {
    definition: s3,
    taken: [
      [
        { bucket: ' s3://orders/in/2027/ ', region: ' EU-West-1' },
        { bucket: 'orders', sendPath: 'in/2027', region: 'eu-west-1' },
      ],
      [
        { bucket: 'arn:aws:s3:::orders', receivePath: 's3://orders/' },
        { bucket: 'orders', sendPath: '', receivePath: '/' },
      ],
      [
        { bucket: 'https://orders.s3.eu-west-1.amazonaws.com/in' },
        { endpoint: '', bucket: 'orders', region: 'eu-west-1', sendPath: 'in' },
      ],
      [
        { bucket: 'orders', endpoint: 'store.example.com:9000/orders/' },
        { endpoint: 'https://store.example.com:9000' },
      ],
    ],
    refused: [
      [{ bucket: 'my orders' }, 'bucket', 's3-bucket'],
      [{ bucket: 'orders', region: 'example.com/' }, 'region', 's3-region'],
      [{ bucket: 'orders', endpoint: 'https://example.com/other' }, 'endpoint', 's3-endpoint'],
      [{ bucket: 'orders', endpoint: 'https://a:b@example.com' }, 'endpoint', 'url-login'],
      [{ bucket: 'orders', accessKeyId: 'a\r\nb' }, 'accessKeyId', 's3-access-key'],
      [{ bucket: 'orders', sendPath: 's3://other/in' }, 'sendPath', 's3-other-bucket'],
    ],
  },
};

const pieces =
  'https://|http://|ftps://|s3://|s3.|amazonaws.com|example.com|orders|a:b@|/|/|:|990|{name}|%|%41|?|#|\\|[::1]|.|\n|订'.split(
    '|',
  );
const pasted = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((parts) => parts.join(''));
const pastedInto = { http: ['url', 'receiveUrl'], ftp: ['host', 'sendPath'], s3: ['bucket', 'endpoint', 'sendPath'] };

describe.each(Object.entries(cases))('%s settings', (type, { definition, taken, refused }) => {
  const { schema } = definition;

  test.each(taken)('take %j', (typed, expected) => {
    const settings = schema.parse(typed);
    expect(settings).toMatchObject(expected);
    expect(schema.parse(settings)).toEqual(settings);
  });

  test.each(refused)('refuse %j', (typed, path, code) => {
    const [issue] = schema.safeParse(typed).error.issues;
    expect([issue.path.join('.'), issue.params?.code]).toEqual([path, code]);
    expect(portTypeErrors).toHaveProperty(code);
  });

  test('whatever is pasted is refused, or parses again to the same and has a host', () => {
    const typed = fc.record(Object.fromEntries(pastedInto[type].map((name) => [name, pasted])), { requiredKeys: [] });
    const property = fc.property(typed, (input) => {
      const { data } = schema.safeParse(input);
      if (!data) return;
      expect(schema.parse(data)).toEqual(data);
      expect(definition.host(data)).not.toMatch(/[@/]/);
    });
    fc.assert(property, { seed: 1, numRuns: 5000 });
  });
});
