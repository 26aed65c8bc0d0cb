import { expect, test } from 'vitest';
import { startS3Store } from '@/e2e/servers/s3-store';
import { driverOf, failureOf, forTest, smallFile } from '@/e2e/servers/transport-kit';
import { s3 } from '@/lib/model/port-types/s3';
import { transport } from '.';

test('a session token is signed into every request, and kept out of a refusal', async () => {
  const store = await forTest(startS3Store());
  const sender = await driverOf(transport, s3.schema).connect({
    ...store.settings,
    sendPath: 'in',
    sessionToken: 'Fwo+GZ\r\nXIv/YX==',
  });
  await sender.send(smallFile('a'));
  expect([...store.objects.keys()]).toEqual(['in/a']);
  for (const { headers } of store.http.requests) {
    expect(headers['x-amz-security-token']).toBe('Fwo+GZXIv/YX==');
    expect(headers.authorization).toContain('x-amz-security-token');
  }
  store.script = () => ({
    status: 400,
    body: '<Error><Code>ExpiredToken</Code><Message>Fwo+GZXIv/YX==</Message></Error>',
  });
  expect((await failureOf(sender.send(smallFile('b')))).cause).toMatchObject({
    code: 'login',
    detail: 'ExpiredToken: ***',
  });
});
