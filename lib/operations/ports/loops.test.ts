import { describe, expect, it } from 'vitest';
import { operationKit } from '@/e2e/support/operation-kit';
import { pgpParties } from '@/e2e/support/pgp-partner';

/** Settings by type, for two spellings of one account. No engine runs, so nothing is dialled. */
const accounts = {
  folder: [{}, {}],
  sftp: [
    { host: 'sftp.invalid', username: 'us', password: 'p' },
    { host: 'SFTP.invalid:22', username: 'us', password: 'p' },
  ],
  ftp: [
    { host: 'ftp.invalid', username: 'us', password: 'p' },
    { host: 'ftp.invalid', tcpPort: 21, username: 'us', password: 'p' },
  ],
  s3: [{ bucket: 'orders' }, { bucket: 'orders' }],
};

describe.each(Object.entries(accounts))('on %s ports', (type, [account, sameAccount]) => {
  async function setUp() {
    const kit = await operationKit();
    const path = (name) => `${kit.root}/${name}`;
    const port = (id, settings, forwardTo = null, login = account) => ({
      id,
      type,
      settings: { ...login, ...settings },
      automation: { forwardTo },
    });
    return { ...kit, path, port, create: (...parts) => kit.call('createPort', port(...parts)) };
  }

  it('refuses a forward into the port’s own source, from either side', async () => {
    const { create, call, refusal, port, path } = await setUp();
    await create('b', { sendPath: path('订单') });
    const looping = port('a', { receivePath: `${path('订单')}/`, fileMask: '*.edi' }, 'b', sameAccount);
    expect((await refusal('createPort', looping)).fields['automation.forwardTo']).toContain('a → b → a');

    await call('savePort', { id: 'b', settings: { sendPath: path('elsewhere') } });
    await call('createPort', looping);
    const { fields } = await refusal('savePort', { id: 'b', settings: { sendPath: path('订单') } });
    expect(fields['settings.sendPath']).toContain('a → b → a');
  });

  it('refuses a longer loop only if one name can go all the way round', async () => {
    const { create, refusal, port, path } = await setUp();
    await create('to-x', { sendPath: path('x') });
    await create('to-y', { sendPath: path('y') });
    await create('from-x', { receivePath: path('x'), fileMask: 'PO_*' }, 'to-y');
    const { fields } = await refusal(
      'createPort',
      port('from-y', { receivePath: path('y'), fileMask: '*.xml' }, 'to-x'),
    );
    expect(fields['automation.forwardTo']).toContain('from-y → to-x → from-x → to-y → from-y');
    await create('from-y', { receivePath: path('y'), fileMask: 'INV_*' }, 'to-x');
  });

  it('refuses to delete everything from the folder that the port sends to', async () => {
    const { create, refusal, port, path } = await setUp();
    const settings = { sendPath: path('box'), receivePath: path('box'), afterReceive: 'delete' };
    for (const fileMask of ['*', '*.*', '*.edi, *'])
      expect((await refusal('createPort', port('a', { ...settings, fileMask }))).fields).toHaveProperty([
        'settings.receivePath',
      ]);
    await create('keeps', { ...settings, afterReceive: 'keep' });
    await create('narrow', { ...settings, fileMask: '*.in' });
  });

  it('refuses a second port that deletes the same files', async () => {
    const { create, call, refusal, port, path } = await setUp();
    const settings = (fileMask) => ({ receivePath: path('box'), afterReceive: 'delete', fileMask });
    await create('first', settings('*.{edi,xml}'));
    const { fields } = await refusal('createPort', port('second', settings('*.csv; PO_????.EDI'), null, sameAccount));
    expect(fields['settings.receivePath']).toMatch(/first.*PO_1111\.EDI/);
    await create('second', settings('*.csv'));

    // A copy does not poll, and can be saved once it has a source of its own.
    await call('duplicatePort', { id: 'first', newId: 'copy' });
    await call('savePort', { id: 'first', description: 'Any save can still end a backoff' });
    await refusal('savePort', { id: 'copy', automation: { receiveSchedule: { everySeconds: 60 } } });
  });

  it.each([0, 30])('refuses an import that closes a loop, among %i other ports', async (count) => {
    const { create, call, port, path } = await setUp();
    await create('to-x', { sendPath: path('x') });
    await create('from-y', { receivePath: path('y') }, 'to-x');
    const others = Array.from({ length: count }, (_, index) => port(`other-${index}`, { sendPath: path('z') }));
    const ports = [
      port('from-x', { receivePath: path('x') }, 'to-y'),
      port('to-y', { sendPath: path('y') }),
      ...others,
    ];
    const outcome = await call('importPorts', { text: JSON.stringify({ ...(await call('exportPorts')), ports }) });
    expect(outcome.applied).toBe(false);
    expect(outcome.ports[0].problems['automation.forwardTo']).toContain('from-x → to-y → from-y → to-x → from-x');
  });
});

it('tells apart the same path in two accounts', async () => {
  const { call } = await operationKit();
  for (const username of ['one', 'two']) {
    const settings = { host: 'sftp.invalid', username, receivePath: '/out', afterReceive: 'delete' };
    expect(await call('createPort', { id: username, type: 'sftp', settings })).toMatchObject({ id: username });
  }
});

it.each([
  { does: 'encrypts in place', fileMask: '*.csv', encrypts: true, decrypts: false, outcome: 'saved' },
  { does: 'decrypts in place', fileMask: '*.csv.pgp', encrypts: false, decrypts: true, outcome: 'saved' },
  { does: 'encrypts its own output', fileMask: '*', encrypts: true, decrypts: false, outcome: 'refused' },
  { does: 'decrypts and encrypts again', fileMask: '*.pgp', encrypts: true, decrypts: true, outcome: 'refused' },
])('a flow that $does is $outcome', async ({ fileMask, encrypts, decrypts, outcome }) => {
  const { call, root } = await operationKit();
  const { us } = await pgpParties((key) => call('importKey', key));
  const [type, path] = ['folder', `${root}/shared`];
  await call('createPort', {
    id: 'b',
    type,
    settings: { sendPath: path },
    pgp: { encryptTo: encrypts ? [us.id] : [] },
  });
  const saving = call('createPort', {
    id: 'a',
    type,
    settings: { receivePath: path, fileMask },
    pgp: { decryptWith: decrypts ? [us.id] : [] },
    automation: { forwardTo: 'b' },
  });
  if (outcome === 'saved') expect(await saving).toMatchObject({ id: 'a' });
  else
    await expect(saving).rejects.toMatchObject({
      fields: { 'automation.forwardTo': expect.stringContaining('a → b → a') },
    });
});
