import { randomBytes } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { expect, test, vi } from 'vitest';
import { compressed, encrypted, party, payload, signed } from '@/e2e/servers/as2-openssl';
import { mdnFields } from '@/e2e/servers/as2-partner';
import { as2Rig, asksForMdn, disposition, sealed, them, us } from '@/e2e/support/as2-rig';
import { hours, minutes } from '@/e2e/support/engine-rig';
import { pgpParties } from '@/e2e/support/pgp-partner';
import { scratchDir } from '@/e2e/support/test-store';
import { inboundLimits } from './limits';

const file = payload('ISA*00*');
const processed = { Disposition: disposition('processed') };
const asyncTo = (url) => ({ ...asksForMdn, 'Receipt-Delivery-Option': url });

async function filesOnDisk({ store }) {
  const entries = await readdir(store.dataDir, { recursive: true });
  return entries.filter((entry) => /^(payloads|incoming)\/.+\//.test(entry));
}

test('a message is routed like any received file, also while its port is paused and held', async () => {
  const rig = await as2Rig();
  const sendPath = await scratchDir();
  await rig.call('createPort', { id: 'erp', type: 'folder', settings: { sendPath } });
  await rig.save({ automation: { forwardTo: 'erp' } });
  await rig.partner.http.stop();
  await rig.queue('waiting.edi');
  await rig.pass(minutes(10));
  const { backoff } = await rig.status();
  expect(backoff).toHaveLength(1);
  expect(await rig.receiptFor(sealed(payload('a', 'a.edi')))).toMatchObject(processed);
  await rig.run('holdPort', {
    id: 'acme',
    until: new Date(rig.clock.now() + minutes(5)).toISOString(),
    reason: 'works',
  });
  expect(await rig.post(sealed(payload('b', 'b.edi')))).toMatchObject({ status: 200, body: Buffer.alloc(0) });
  expect(await readdir(sendPath)).toEqual(['a.edi', 'b.edi']);
  expect((await rig.status()).backoff).toEqual(backoff);
  expect(await rig.file(1)).toMatchObject({ as2: { layers: ['encrypted', 'signed'], receipt: { isSigned: true } } });
});

test('a message is taken once however often it comes, and gets the same receipt', async () => {
  const rig = await as2Rig();
  const message = sealed(payload(randomBytes(300_000)));
  const headers = { ...asksForMdn, 'Message-ID': '<1@them>' };
  const answers = await Promise.all(Array.from({ length: 8 }, () => rig.post(message, headers)));
  expect(await rig.files()).toHaveLength(1);
  expect(await filesOnDisk(rig)).toHaveLength(1);
  await rig.run('deleteFile', { id: (await rig.file()).id });
  answers.push(await rig.post(message, headers));
  expect(new Set(answers.map(({ body }) => `${body}`)).size).toBe(1);
  expect((await rig.receiptFor(sealed(file), headers)).Disposition).toMatch(/error: unexpected-processing-error$/);
  expect(await rig.files()).toEqual([]);
});

test('a forged message does not use up its Message-ID', async () => {
  const rig = await as2Rig();
  const headers = { 'Message-ID': '<1@them>' };
  expect((await rig.receiptFor(encrypted(signed(file, party('stranger')), us), headers)).Disposition).toMatch(
    /authentication-failed$/,
  );
  expect(await rig.receiptFor(sealed(file), headers)).toMatchObject(processed);
});

test('old and new certificates work together on both sides, until the old are taken off or expire', async () => {
  const rig = await as2Rig();
  const [newUs, newThem] = [party('us-renewed'), party('them-renewed')];
  const [ourNew, theirNew] = [await rig.addKey(newUs.key + newUs.cert), await rig.addKey(newThem.cert)];
  const outcomes = async () => {
    const pairs = [
      [them, us],
      [newThem, us],
      [them, newUs],
      [newThem, newUs],
    ];
    return Promise.all(pairs.map(async ([by, to]) => (await rig.post(encrypted(signed(file, by), to))).status));
  };
  await rig.save({
    settings: { localKeys: [...rig.localKeys, ourNew], partnerCertificates: [...rig.partnerCertificates, theirNew] },
  });
  expect(await outcomes()).toEqual([200, 200, 200, 200]);
  await rig.save({ settings: { localKeys: [ourNew], partnerCertificates: [theirNew] } });
  expect(await outcomes()).toEqual([400, 400, 400, 200]);
  rig.clock.jump(hours(24 * 4000));
  expect(await outcomes()).toEqual([400, 400, 400, 400]);
});

test('what is refused leaves no file, no backoff and one log line for each kind', async () => {
  const rig = await as2Rig();
  const large = payload(randomBytes(400_000));
  const before = await rig.status();
  const refused = [
    [encrypted(large, us), 'insufficient-message-security'],
    [signed(large, them), 'insufficient-message-security'],
    [encrypted(signed(large, party('stranger')), us), 'authentication-failed'],
    [encrypted(signed(large, them), party('stranger')), 'decryption-failed'],
    [
      sealed({ headers: { 'Content-Type': 'multipart/related; boundary=a' }, body: large.body }),
      'unexpected-processing-error',
    ],
  ];
  for (const [message, modifier] of [...refused, ...refused]) {
    const fields = await rig.receiptFor(message);
    expect([fields.Disposition, fields['Received-Content-MIC']]).toEqual([
      disposition(`processed/error: ${modifier}`),
      undefined,
    ]);
    expect((await rig.post(message, { 'AS2-From': 'them' })).status).toBe(403);
  }
  expect((await rig.post(sealed(file), { 'Message-ID': undefined })).status).toBe(400);
  expect([await rig.files(), await rig.tries(), await filesOnDisk(rig), await rig.status()]).toEqual([
    [],
    [],
    [],
    before,
  ]);
  expect((await rig.call('listApplicationLog', { level: 'warning' })).items).toHaveLength(5);
});

test('a receipt that is required in a form that we lack is a failure, and the file is not taken', async () => {
  const rig = await as2Rig();
  const answerTo = async (options) =>
    (await rig.receiptFor(sealed(file), { 'Disposition-Notification-Options': options })).Disposition;
  expect(await answerTo('signed-receipt-protocol=required, pgp-signature')).toBe(
    disposition('failed/failure: unsupported format'),
  );
  expect(await answerTo('signed-receipt-micalg=required, gost')).toBe(
    disposition('failed/failure: unsupported MIC-algorithms'),
  );
  expect(await rig.files()).toEqual([]);
});

test('a file without a usable name gets one', async () => {
  const rig = await as2Rig({ sign: 'none', encrypt: 'none' });
  await rig.post({ headers: { 'Content-Type': 'text/plain' }, body: file.body }, { 'Message-ID': '../../x' });
  await rig.post(payload('', `${'a'.repeat(300)}.edi`));
  await rig.post(payload('', '"a\tb"'));
  expect((await rig.files()).map(({ name }) => name)).toEqual([
    expect.stringMatching(/^as2-\w{16}$/),
    `${'a'.repeat(251)}.edi`,
    'a_b',
  ]);
});

test('the size limit holds for the request and for what it inflates to', async () => {
  const rig = await as2Rig();
  await rig.call('saveSettings', { storage: { maxFileBytes: 1024 ** 2 } });
  expect((await rig.post(sealed(payload(randomBytes(2 * 1024 ** 2))))).status).toBe(413);
  expect((await rig.receiptFor(sealed(compressed(payload(Buffer.alloc(50 * 1024 ** 2)))))).Disposition).toMatch(
    /error/,
  );
  expect([await rig.files(), await filesOnDisk(rig)]).toEqual([[], []]);
});

test('an address whose messages keep being refused gets 429, and strangers do not lock a partner out', async () => {
  const rig = await as2Rig();
  const flood = async (headers) => {
    for (let count = 0; count < inboundLimits.refusalBurst; count++) await rig.partner.post(rig.as2Url, file, headers);
    return rig.post(file, headers);
  };
  expect(await flood({ 'AS2-From': 'nobody' })).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
  expect(await rig.receiptFor(sealed(file))).toMatchObject(processed);
  expect((await flood({})).status).toBe(429);
  await rig.pass(1000);
  expect(await rig.receiptFor(sealed(file))).toMatchObject(processed);
});

test('an asynchronous receipt is posted until the partner takes it, and again for a repeat', async () => {
  const rig = await as2Rig();
  const [message, headers] = [sealed(file), { ...asyncTo(`${rig.partner.http.url}/mdn`), 'Message-ID': '1' }];
  await rig.partner.http.stop();
  expect(await rig.post(message, headers)).toMatchObject({ status: 200, body: Buffer.alloc(0) });
  await rig.pass(hours(1));
  expect((await rig.file()).as2.receipt.posting).toBe('waiting');
  await rig.partner.http.start();
  await rig.pass(hours(24));
  expect((await rig.file()).as2.receipt.posting).toBe(null);
  await rig.post(message, headers);
  await rig.post(encrypted(file, us), { ...headers, 'Message-ID': '2' });
  expect(rig.partner.mdns.map((mdn) => mdnFields(mdn, us).Disposition.split('; ')[1])).toEqual([
    'processed',
    'processed',
    'processed/error: insufficient-message-security',
  ]);
  expect(await rig.status()).toMatchObject({ backoff: [], files: { received: 1 } });
});

test('a receipt is posted only to a host that is set on the port, and follows no redirect', async () => {
  const rig = await as2Rig({ url: '' });
  const { url, requests } = rig.partner.http;
  for (const address of [`${url}/mdn`, 'mailto:a@example.com'])
    expect((await rig.post(sealed(file), asyncTo(address))).status).toBe(403);
  expect([requests, await rig.files()]).toEqual([[], []]);
  await rig.save({ settings: { mdnHosts: `example.com, ${url}` } });
  rig.partner.http.script = () => ({ status: 307, headers: { location: `${url}/elsewhere` } });
  await rig.post(sealed(file), asyncTo(`${url}/mdn`));
  await rig.pass(hours(48));
  expect(new Set(requests.map(({ path }) => path))).toEqual(new Set(['/mdn']));
  expect((await rig.file()).as2.receipt.posting).toBe('failed');
});

test('HEAD is answered with no length', async () => {
  const { status, headers } = await fetch((await as2Rig()).as2Url, { method: 'HEAD' });
  expect([status, headers.get('content-length')]).toEqual([200, '0']);
});

test('two ports cannot have the same two names, and a port needs the keys for its layers', async () => {
  const rig = await as2Rig();
  const { localKeys, partnerCertificates } = rig;
  const fieldsOf = (settings) =>
    rig.call('createPort', { id: 'other', type: 'as2', settings }).catch(({ fields }) => Object.keys(fields));
  expect(await fieldsOf({ localId: ' "US" ', partnerId: 'THEM', localKeys, partnerCertificates })).toEqual([
    'settings.partnerId',
  ]);
  expect(await fieldsOf({ localId: 'US', partnerId: 'B', sign: 'SHA-256' })).toEqual([
    'settings.localKeys',
    'settings.partnerCertificates',
  ]);
  expect(await fieldsOf({ localId: '我', partnerId: 'B', localKeys, partnerCertificates })).toEqual([
    'settings.localId',
  ]);
  const copy = await rig.call('duplicatePort', { id: 'acme', newId: 'copy' });
  expect(copy.status.missingSettings).toEqual(['settings.partnerId']);
  expect((await rig.call('savePort', { id: 'copy', settings: { partnerId: 'B' } })).status.missingSettings).toEqual([]);
  await rig.post(sealed(file));
  expect(await rig.files()).toHaveLength(1);
  expect(await rig.call('getPartnerSheet', { id: 'acme' }, 'viewer')).toMatchObject({
    as2Name: 'US',
    as2Url: rig.as2Url,
    certificate: { pem: us.cert },
  });
});

test('a file that PGP has rejected keeps its receipt when it passes after a re-queue', async () => {
  const rig = await as2Rig();
  const parties = await pgpParties((key) => rig.call('importKey', key));
  await rig.save({ pgp: { ...parties.pgp, verifyWith: [parties.us.id] } });
  await rig.receiptFor(sealed(payload(await parties.bank.encrypt('pay', parties.us), 'a.xml.pgp')));
  const { id, status, as2 } = await rig.file();
  expect([status, as2.receipt.result]).toEqual(['error', 'confirmed']);

  await rig.save({ pgp: parties.pgp });
  await rig.run('requeueFile', { id });
  expect(await rig.file()).toMatchObject({ name: 'a.xml', status: 'received', as2 });
});

test('PGP that is switched on while a message comes in applies to it', async () => {
  const rig = await as2Rig();
  const { pgp } = await pgpParties((key) => rig.call('importKey', key));
  const { disk } = rig.store;
  const stage = disk.stage.bind(disk);
  vi.spyOn(disk, 'stage').mockImplementationOnce((...body) => rig.save({ pgp }).then(() => stage(...body)));
  await rig.receiptFor(sealed(file));
  expect(await rig.file()).toMatchObject({ status: 'error', cause: { code: 'undecryptable' } });
});
