import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { driverOf, failureOf, fileOnDisk, forTest, smallFile } from '@/e2e/servers/transport-kit';
import { http } from '@/lib/model/port-types/http';
import { transport } from '.';

const { connect } = driverOf(transport, http.schema);

test.each([0, 100, 3_000_000])('a form carries a file of %i bytes whole, with its name and type', async (size) => {
  const partner = await forTest(startHttpPartner());
  const headers = { 'Content-Type': 'text/csv' };
  const sender = await connect({ url: partner.url, body: 'Multipart', formField: 'media', headers });
  const bytes = randomBytes(size);
  await sender.send((size > 100 ? fileOnDisk : smallFile)('发票 "1".csv', bytes));
  const [request] = partner.requests;
  const form = await new Response(request.body, {
    headers: { 'content-type': request.headers['content-type'] },
  }).formData();
  const file = form.get('media');
  expect([file.name, file.type]).toEqual(['发票 "1".csv', 'text/csv']);
  expect(bytes.equals(Buffer.from(await file.arrayBuffer()))).toBe(true);
});

test('a 200 without the success text is no delivery', async () => {
  const partner = await forTest(startHttpPartner());
  const sender = await connect({ url: partner.url, successText: '成功' });
  partner.script = () => ({ status: 200, body: '{"errcode":40001}' });
  expect(await failureOf(sender.send(smallFile('a')))).toMatchObject({
    cause: { httpReason: 'no-success-text', detail: '{"errcode":40001}' },
    mayHaveLanded: false,
  });
  partner.script = () => ({ status: 200, body: '上传成功' });
  expect((await sender.send(smallFile('a'))).reply).toBe('200 上传成功');
  partner.script = () => ({
    status: 200,
    headers: { 'content-type': 'text/plain; charset=GBK' },
    body: Buffer.from('b3c9b9a6', 'hex'),
  });
  await expect(sender.send(smallFile('a'))).resolves.toHaveProperty('location');
});

test('the token request carries the audience and further fields, but no second secret', async () => {
  const partner = await forTest(startHttpPartner());
  partner.script = () => ({ status: 200, body: '{"access_token":"abc"}' });
  const auth = {
    type: 'oauth2',
    tokenUrl: partner.url,
    clientId: 'id',
    audience: 'https://api/',
    extraFields: 'a = 1 & a=2',
  };
  await (await connect({ url: partner.url, auth })).send(smallFile('a'));
  expect(String(partner.requests[0].body)).toBe('grant_type=client_credentials&audience=https%3A%2F%2Fapi%2F&a=1&a=2');
  expect(http.schema.safeParse({ auth: { ...auth, extraFields: 'client_secret=x' } }).success).toBe(false);
});
