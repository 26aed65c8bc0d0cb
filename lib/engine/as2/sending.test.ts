import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { expiriesOf, removeExpired } from '@/db/retention/expiries';
import { party, verify } from '@/e2e/servers/as2-openssl';
import { as2Rig, disposition, them } from '@/e2e/support/as2-rig';
import { hours, minutes } from '@/e2e/support/engine-rig';

const failing = (text) => ({ Disposition: disposition(text), 'Received-Content-MIC': undefined });
const idsOf = ({ partner }) => partner.messages.map(({ id }) => id);

describe('with a synchronous receipt', () => {
  test('a file is delivered, and its proof can be verified with OpenSSL alone', async () => {
    const rig = await as2Rig();
    await rig.queue('a.edi');
    const [{ request, id, mic }] = rig.partner.messages;
    expect(request.headers).toMatchObject({
      'as2-version': '1.1',
      'mime-version': '1.0',
      subject: expect.any(String),
      date: expect.stringMatching(/^\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d GMT$/),
      'message-id': expect.stringMatching(/^<[\w-]+@[\w.]+>$/),
      'disposition-notification-to': expect.stringContaining('@'),
      'disposition-notification-options':
        'signed-receipt-protocol=optional, pkcs7-signature; signed-receipt-micalg=optional, sha-256',
    });
    expect(JSON.stringify(request.headers)).not.toContain('a.edi');
    const file = await rig.file();
    expect(file).toMatchObject({
      status: 'success',
      as2: {
        messageId: id,
        mic: `${mic}, sha-256`,
        certificate: { subject: 'C=DE, CN=them' },
        receipt: { result: 'confirmed', isSigned: true },
      },
    });
    const proof = await buffer((await rig.call('downloadProof', { id: file.id }, 'viewer')).body);
    expect(`${verify(proof, them)}`).toContain(mic);
  });

  test.each([
    [{ sign: 'none' }, 'confirmed'],
    [{ encrypt: 'none' }, 'confirmed'],
    [{ sign: 'none', encrypt: 'none', localKeys: [], partnerCertificates: [] }, 'confirmed'],
    [{ signedMdn: false }, 'confirmed'],
    [{ mdn: 'none' }, undefined],
  ])('a file is delivered with %o', async (settings, result) => {
    const rig = await as2Rig(settings);
    await rig.queue('a.edi');
    const { status, as2 } = await rig.file();
    expect([status, as2.receipt?.result]).toEqual(['success', result]);
  });

  test.each([
    ['nothing', () => ({ status: 200 }), undefined],
    ['a page', () => ({ status: 200, headers: { 'content-type': 'text/html' }, body: '<html>' }), undefined],
    ['another message’s receipt', (partner, message) => partner.mdnFor({ ...message, id: '<1@a>' }), undefined],
    ['an unsigned receipt', (partner, message) => partner.mdnFor(message, {}, null), 'as2-unsigned'],
    ['a stranger’s receipt', (partner, message) => partner.mdnFor(message, {}, party('stranger')), 'as2-other-signer'],
  ])('a 200 with %s is no delivery, and the very same message goes again', async (_, answer, reason) => {
    const rig = await as2Rig();
    rig.partner.script = (message) => answer(rig.partner, message);
    await rig.queue('a.edi');
    const { lastCause } = (await rig.status()).send;
    expect([lastCause.code, lastCause.reason]).toEqual(['receipt-invalid', reason]);
    rig.partner.script = undefined;
    // A save must not make a second message of one that the partner may have.
    await rig.save({ settings: { compress: true } });
    const [first, second] = rig.partner.messages.map(({ request: { headers, body } }) => [
      headers['message-id'],
      headers.date,
      body,
    ]);
    expect(second).toEqual(first);
    expect(await rig.file()).toMatchObject({ status: 'success' });
  });

  test.each([
    ['processed/error: decryption-failed', 'as2-decryption'],
    ['processed/error: authentication-failed', 'as2-signature'],
    ['processed/error: insufficient-message-security', 'as2-security'],
    ['failed/failure: unsupported MIC-algorithms', 'as2-security'],
    ['processed/Error: unknown-trading-partner', 'as2-names'],
  ])('"%s" is the port’s fault, and leads to backoff', async (text, reason) => {
    const rig = await as2Rig();
    rig.partner.script = (message) => rig.partner.mdnFor(message, failing(text), reason === 'as2-names' ? null : them);
    await rig.queue('a.edi', 'b.edi');
    await rig.pass(minutes(10));
    expect(await rig.status()).toMatchObject({
      state: 'paused',
      send: { lastCause: { code: 'receipt-rejected', reason } },
    });
    expect(await rig.files()).toMatchObject(Array(2).fill({ status: 'unsent', attempts: 0, possibleDuplicate: false }));
    expect(new Set(idsOf(rig)).size).toBe(3);
  });

  test.each([
    failing('processed/error: unexpected-processing-error'),
    failing('processed/error: integrity-check-failed'),
    { Error: 'The order has no number' },
  ])('%o refuses that file alone', async (fields) => {
    const rig = await as2Rig();
    rig.partner.script = (message) => (message.name === 'bad.edi' ? rig.partner.mdnFor(message, fields) : undefined);
    await rig.queue('bad.edi', 'good.edi');
    await rig.pass(hours(12));
    expect(await rig.files()).toMatchObject([
      { status: 'error', cause: { code: 'receipt-refused' } },
      { status: 'success' },
    ]);
    expect(await rig.status()).toMatchObject({ state: 'idle', backoff: [] });
  });

  test('a warning is a delivery, and "duplicate" confirms nothing after a wrong MIC', async () => {
    const rig = await as2Rig();
    const duplicate = failing('processed/warning: duplicate-document');
    rig.partner.script = (message) => rig.partner.mdnFor(message, duplicate);
    await rig.queue('a.edi');
    expect(await rig.file()).toMatchObject({ status: 'success', as2: { receipt: { result: 'duplicate' } } });
    rig.partner.script = (message) => rig.partner.mdnFor({ ...message, mic: 'AAAA' });
    await rig.queue('b.edi');
    rig.partner.script = (message) => rig.partner.mdnFor(message, duplicate);
    await rig.send();
    expect(await rig.file(1)).toMatchObject({
      status: 'unsent',
      cause: { code: 'receipt-mismatch' },
      possibleDuplicate: true,
    });
    expect(idsOf(rig)[2]).toBe(idsOf(rig)[1]);
  });

  test('a message that never left is made again for a new certificate, and a resend is a new message', async () => {
    const rig = await as2Rig();
    await rig.partner.http.stop();
    await rig.queue('a.edi');
    await rig.partner.http.start();
    rig.partner.identity = party('them-renewed');
    await rig.save({
      settings: { partnerCertificates: [await rig.addKey(rig.partner.identity.cert), ...rig.partnerCertificates] },
    });
    await rig.run('resendFile', { id: (await rig.file()).id });
    expect(await rig.files()).toMatchObject([{ status: 'success' }, { status: 'success' }]);
    expect(new Set(idsOf(rig)).size).toBe(2);
  });

  test('a message that the partner may have is built again only to add encryption', async () => {
    const rig = await as2Rig({ encrypt: 'none' });
    rig.partner.script = () => ({ status: 504 });
    await rig.queue('a.edi');
    await rig.save({ settings: { encrypt: 'aes256-cbc' } });
    await rig.save({ settings: { encrypt: 'aes128-cbc' } });
    const [plain, encrypted, repeat] = rig.partner.messages.map(({ request }) => request);
    expect([plain, encrypted].map(({ headers }) => headers['content-type'].split(';')[0])).toEqual([
      'multipart/signed',
      'application/pkcs7-mime',
    ]);
    expect(repeat.body).toEqual(encrypted.body);
  });

  test('an error that calls the message a duplicate never leads to a second message', async () => {
    const rig = await as2Rig();
    rig.partner.script = (message) => rig.partner.mdnFor(message, failing('processed/error: duplicate-document'));
    await rig.queue('a.edi');
    await rig.send();
    expect(idsOf(rig)).toEqual(Array(2).fill(idsOf(rig)[0]));
    expect(await rig.file()).toMatchObject({ status: 'unsent', possibleDuplicate: true });
  });

  test('a receipt is kept for as long as its file’s record, and no longer', async () => {
    const rig = await as2Rig();
    await rig.queue('kept.edi', 'deleted.edi');
    await rig.run('deleteFile', { id: (await rig.file(1)).id });
    const { store } = rig;
    const expiry = expiriesOf(
      store.read,
      { contentDays: 1, recordDays: 1 },
      { now: rig.clock.now() + hours(48), skips: [] },
    ).find(({ name }) => name === 'as2');
    await store.write((tx) => removeExpired(tx, store.disk, expiry, [1, 2]));
    expect(await store.read.q.select().from(store.read.t.as2Messages)).toMatchObject([{ messageId: idsOf(rig)[0] }]);
  });

  test('nothing is encrypted to an expired certificate, unless the port allows it', async () => {
    const rig = await as2Rig();
    rig.clock.jump(hours(24 * 4000));
    await rig.queue('a.edi');
    expect((await rig.status()).send.lastCause).toMatchObject({ code: 'as2-setup', reason: 'as2-expired' });
    await rig.save({ settings: { acceptExpired: true } });
    expect(await rig.file()).toMatchObject({ status: 'success' });
  });
});

describe('with an asynchronous receipt', () => {
  test('a file waits for it while others go on, and is delivered by it even on hold', async () => {
    const rig = await as2Rig({ mdn: 'async' });
    await rig.queue('a.edi', 'b.edi', 'a.edi');
    await rig.save();
    expect(rig.partner.messages.map(({ name }) => name)).toEqual(['a.edi', 'b.edi']);
    expect(rig.partner.messages[0].request.headers['receipt-delivery-option']).toBe(rig.as2Url);
    expect((await rig.files()).map(({ waiting }) => waiting.reason)).toEqual(['receipt', 'receipt', 'behind']);
    await rig.post(rig.partner.mdnFor(rig.partner.messages[0]));
    expect(rig.partner.messages).toHaveLength(3);
    await rig.run('holdPort', {
      id: 'acme',
      until: new Date(rig.clock.now() + hours(1)).toISOString(),
      reason: 'works',
    });
    for (const message of rig.partner.messages) expect((await rig.post(rig.partner.mdnFor(message))).status).toBe(200);
    expect(await rig.files()).toMatchObject(Array(3).fill({ status: 'success', possibleDuplicate: false }));
    expect((await rig.status()).files).toMatchObject({ unsent: 0, success: 3 });
    expect(await rig.tries()).toHaveLength(3);
  });

  test('without one the same message is repeated, then the file is Error with an alert, and a late one still counts', async () => {
    const rig = await as2Rig({ mdn: 'async', mdnRepeats: 2 });
    await rig.queue('a.edi');
    await rig.pass(minutes(89));
    expect(await rig.file()).toMatchObject({ status: 'unsent', as2: { sends: 3 } });
    await rig.pass(hours(24));
    const bodies = rig.partner.messages.map(({ request, id }) => [id, request.body]);
    expect(bodies).toEqual(Array(3).fill(bodies[0]));
    expect(await rig.file()).toMatchObject({
      status: 'error',
      cause: { code: 'receipt-overdue' },
      possibleDuplicate: true,
    });
    expect(await rig.alerts()).toMatchObject([{ event: 'files.error' }]);
    expect((await rig.status()).backoff).toEqual([]);
    await rig.post(rig.partner.mdnFor(rig.partner.messages[0]));
    expect((await rig.status()).files).toMatchObject({ error: 0, success: 1 });
  });

  test('an overdue file that is re-queued goes as the same message', async () => {
    const rig = await as2Rig({ mdn: 'async', mdnRepeats: 0 });
    await rig.queue('a.edi');
    await rig.pass(hours(1));
    await rig.run('requeueFile', { id: (await rig.file()).id });
    expect(idsOf(rig)).toEqual(Array(2).fill(idsOf(rig)[0]));
    expect(await rig.file()).toMatchObject({ waiting: { reason: 'receipt' } });
  });

  test('rejections lead to backoff although each message gets 200, and a good receipt ends it', async () => {
    const rig = await as2Rig({ mdn: 'async' });
    await rig.queue('a.edi', 'b.edi', 'c.edi', 'd.edi');
    for (const state of ['idle', 'idle', 'paused']) {
      for (const message of rig.partner.messages.splice(0))
        await rig.post(rig.partner.mdnFor(message, failing('processed/error: decryption-failed')));
      expect((await rig.status()).state).toBe(state);
      await rig.pass(minutes(5));
    }
    expect(await rig.files()).toMatchObject(Array(4).fill({ status: 'unsent', attempts: 0 }));
    await rig.pass(hours(1));
    await rig.post(rig.partner.mdnFor(rig.partner.messages[0]));
    expect(await rig.status()).toMatchObject({ state: 'idle', backoff: [] });
  });

  test('rejections that come before the 200 lead to backoff too, and to no endless sending', async () => {
    const rig = await as2Rig({ mdn: 'async' });
    rig.partner.script = (message) =>
      rig.partner
        .post(rig.as2Url, rig.partner.mdnFor(message, failing('processed/error: authentication-failed')))
        .then(() => ({ status: 200 }));
    await rig.queue('a.edi');
    await rig.pass(minutes(30));
    expect(rig.partner.messages).toHaveLength(3);
    expect(await rig.status()).toMatchObject({ state: 'paused', backoff: [{ cause: { reason: 'as2-signature' } }] });
  });

  test('a manual send does not repeat a message whose receipt is not overdue, and says why', async () => {
    const rig = await as2Rig({ mdn: 'async' });
    await rig.queue('a.edi');
    const run = await rig.call('getRun', { id: (await rig.send()).id });
    expect(run).toMatchObject({ succeeded: 0, cause: { code: 'receipt-awaited' } });
    expect(rig.partner.messages).toHaveLength(1);
    const file = await rig.file();
    expect(file).toMatchObject({ cause: null, waiting: { reason: 'receipt' } });
    expect(await rig.call('setFileAside', { id: file.id })).toMatchObject({ cause: { code: 'set-aside' } });
  });

  test('one about the content costs only that file an attempt', async () => {
    const rig = await as2Rig({ mdn: 'async' }, { automation: { maxAttempts: 2 } });
    await rig.queue('a.edi');
    for (const status of ['unsent', 'error']) {
      await rig.post(
        rig.partner.mdnFor(rig.partner.messages.at(-1), failing('processed/error: unexpected-processing-error')),
      );
      expect(await rig.file()).toMatchObject({ status, cause: { code: 'receipt-refused' } });
      await rig.pass(minutes(5));
    }
    expect(new Set(idsOf(rig)).size).toBe(2);
    expect(await rig.status()).toMatchObject({ backoff: [], send: { lastResult: 'success' } });
  });

  test('one that the partner has not signed changes nothing', async () => {
    const rig = await as2Rig({ mdn: 'async' });
    await rig.queue('a.edi');
    const before = [await rig.file(), await rig.status()];
    for (const signer of [null, party('stranger')]) {
      for (const fields of [{}, failing('processed/error: decryption-failed')])
        expect((await rig.post(rig.partner.mdnFor(rig.partner.messages[0], fields, signer))).status).toBe(400);
    }
    expect([await rig.file(), await rig.status()]).toEqual(before);
    expect(await rig.log({ level: 'warning' })).toHaveLength(1);
  });
});
