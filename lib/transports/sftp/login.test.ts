import { describe, expect, test } from 'vitest';
import { faultOf } from '@/e2e/conformance/harness';
import { sftpHarness } from '@/e2e/servers/sftp-harness';
import { startSftpServer } from '@/e2e/servers/sftp-server';
import { transport } from '.';
import { generateKeyPair } from './keys';

const setUp = () => sftpHarness(startSftpServer());
const refused = { code: 'login', isConnectionFault: true, host: '127.0.0.1' };

describe('logging in', () => {
  test.each(['password', 'keyboard-interactive'])('a password works where only %s is offered', async (method) => {
    const { server, harness } = await setUp();
    server.account.methods = [method];
    await harness.connect('send');
    expect(await faultOf(harness.connect('send', { settings: { password: 'wrong' } }))).toMatchObject(refused);
    expect(server.logins).toEqual([
      { method, isAccepted: true },
      { method, isAccepted: false },
    ]);
  });

  test('a refused key is not followed by the password', async () => {
    const { server, harness } = await setUp();
    const settings = { privateKey: generateKeyPair('').privateKey };
    expect(await faultOf(harness.connect('send', { settings }))).toMatchObject(refused);
    expect(server.logins).toEqual([{ method: 'publickey', isAccepted: false }]);
  });

  test.each([
    ['publickey', 'password'],
    ['password', 'publickey'],
    ['keyboard-interactive', 'publickey'],
  ])('a server that wants %s and then %s gets both, and nothing after a refusal', async (...chain) => {
    const { server, harness } = await setUp();
    const { privateKey, publicKey } = generateKeyPair('');
    Object.assign(server.account, { publicKey, chain });
    await harness.connect('send', { settings: { privateKey } });
    expect(server.logins.splice(0).map(({ method }) => method)).toEqual(chain);

    const settings = { privateKey: generateKeyPair('').privateKey, password: 'wrong' };
    expect(await faultOf(harness.connect('send', { settings }))).toMatchObject(refused);
    expect(server.logins).toEqual([{ method: chain[0], isAccepted: false }]);
  });

  test('a password is not sent to a server that takes only keys', async () => {
    const { server, harness } = await setUp();
    server.account.methods = ['publickey'];
    expect(await faultOf(harness.connect('send'))).toMatchObject({
      ...refused,
      detail: 'Permission denied (publickey)',
    });
    expect(server.logins).toEqual([]);
  });

  test('a second question is shown and not answered, without the password that it repeats', async () => {
    const { server, harness } = await setUp();
    Object.assign(server.account, {
      methods: ['keyboard-interactive'],
      secondPrompt: `${server.settings.password} expired. New: `,
    });
    expect(await faultOf(harness.connect('send'))).toMatchObject({ ...refused, detail: '*** expired. New:' });
    expect(server.logins).toEqual([]);
  });

  test('a server that goes silent at the login times out at that stage', async () => {
    const { server, harness } = await setUp();
    server.account.hangs = true;
    const stages = [];
    const options = { ...harness.options('send', { timeoutMs: 1000 }), onStage: (stage) => stages.push(stage) };
    expect(await faultOf(transport.test(harness.settings(), options))).toMatchObject({
      code: 'timeout',
      isConnectionFault: true,
    });
    expect(stages).toEqual(['name', 'connect', 'secure', 'login']);
  });

  test('Test connection goes as far as a missing folder', async () => {
    const { harness } = await setUp();
    const stages = [];
    const options = { ...harness.options('send'), onStage: (stage) => stages.push(stage) };
    const fault = await faultOf(transport.test(harness.settings({ settings: { receivePath: '/gone' } }), options));
    expect(fault).toMatchObject({ code: 'path-missing', path: '/gone' });
    expect(stages).toEqual(['name', 'connect', 'secure', 'login', 'folder']);
  });
});

describe('host keys', () => {
  test('an unknown key is shown, and is not trusted', async () => {
    const { server, harness } = await setUp();
    expect(await faultOf(harness.connect('send', { settings: { hostKeys: [] } }))).toMatchObject({
      code: 'host-key',
      isConnectionFault: true,
      offeredHostKey: server.settings.hostKeys[0],
      trustedHostKeys: [],
    });
    expect(server.logins).toEqual([]);
    expect(server.connections()).toBe(1);
  });

  test('a changed key gets no password, and both fingerprints are shown', async () => {
    const { server, harness } = await setUp();
    const offeredHostKey = server.changeHostKey();
    const changed = { code: 'host-key', offeredHostKey, trustedHostKeys: server.settings.hostKeys };
    expect(await faultOf(harness.connect('send'))).toMatchObject(changed);
    expect(await faultOf(transport.probe(harness.settings(), harness.options('send')))).toMatchObject(changed);
    expect(server.logins).toEqual([]);
    await harness.connect('send', { settings: { hostKeys: [offeredHostKey] } });
  });

  test('two keys that alternate work once both are trusted', async () => {
    const { server, harness } = await setUp();
    const second = server.changeHostKey({ alternate: true });
    await harness.connect('send');
    expect(await faultOf(harness.connect('send'))).toMatchObject({ offeredHostKey: second });
    const settings = { hostKeys: [...server.settings.hostKeys, second] };
    await harness.connect('send', { settings });
    await harness.connect('send', { settings });
    expect(server.logins).toHaveLength(3);
  });
});
