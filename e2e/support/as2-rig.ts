import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { encrypted, party, signed } from '../servers/as2-openssl';
import { mdnFields, startAs2Partner } from '../servers/as2-partner';
import { handleOf } from './engine-rig';
import { fakeClock } from './fake-clock';
import { testApi } from './test-api';

export const [us, them] = [party('us'), party('them')];

export const asksForMdn = {
  'Disposition-Notification-To': 'anything',
  'Disposition-Notification-Options':
    'signed-receipt-protocol=optional, pkcs7-signature; signed-receipt-micalg=optional, sha-256',
};

export const sealed = (entity) => encrypted(signed(entity, them), us);

export const disposition = (text) => `automatic-action/MDN-sent-automatically; ${text}`;

/** A running Breakwater on a fake clock, with the AS2 port `acme` between US and a partner named THEM. */
export async function as2Rig(settings = {}, port = {}, options = {}) {
  const clock = fakeClock(new Date().toISOString());
  const app = await testApi({ engine: true, clock, ...options });
  const partner = await startAs2Partner(them, us);
  onTestFinished(() => partner.http.stop());
  const addKey = async (text) => (await app.call('importKey', { name: 'key', text })).id;
  const keys = { localKeys: [await addKey(us.cert + us.key)], partnerCertificates: [await addKey(them.cert)] };
  await app.call('createPort', {
    id: 'acme',
    type: 'as2',
    settings: { localId: 'US', partnerId: 'THEM', url: partner.url, ...keys, ...settings },
    ...port,
  });
  const handle = handleOf(app, clock, 'acme');
  const as2Url = `${app.url}/as2`;
  async function idle() {
    await app.services.as2.idle();
    await app.engine.idle();
  }
  async function post(entity, headers = {}) {
    const response = await partner.post(as2Url, entity, headers);
    await idle();
    return response;
  }
  return {
    ...handle,
    ...keys,
    partner,
    as2Url,
    addKey,
    post,
    pass: (ms) => clock.advance(ms, idle),
    /** Posts a message that asks for a signed receipt, and answers with the receipt's fields. */
    receiptFor: async (entity, headers = {}) => mdnFields(await post(entity, { ...asksForMdn, ...headers }), us),
    file: async (index = 0) => app.call('getFile', { id: (await handle.files())[index].id }),
    async received() {
      const files = await handle.files({ status: 'received' });
      const read = async ({ id, name }) => [name, await buffer((await app.call('downloadFile', { id })).body)];
      return Promise.all(files.map(read));
    },
  };
}
