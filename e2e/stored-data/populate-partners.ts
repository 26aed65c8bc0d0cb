import type { RestClient } from '../support/rest-client';

/** Keys, AS2, an inbox with a link and a route, a deadline, an acknowledged incident and a scope. Nothing here is sent. */
export async function addPartners(api: RestClient) {
  const generate = async (kind: string, name: string) => (await api.post('/keys/generate', { kind, name })).id;
  const [pgp, ours, theirs] = [
    await generate('pgp', 'Bank'),
    await generate('x509', 'Us'),
    await generate('x509', 'Shop'),
  ];
  await api.post('/ports', {
    id: 'bank',
    type: 'folder',
    partner: 'Bank',
    priority: 'low',
    settings: { sendPath: '/mnt/breakwater-bank/in', sendTrigger: '{name}.done' },
    automation: { send: 'off', nameTemplate: 'PAY_{seq:4}{ext}.pgp', order: 'strict' },
    pgp: { encryptTo: [pgp], signWith: pgp },
  });
  await api.post('/ports', {
    id: 'shop',
    type: 'as2',
    settings: { localId: 'US', partnerId: 'SHOP', localKeys: [ours], partnerCertificates: [theirs] },
    deadlines: [{ name: 'yearly', direction: 'receive', cron: '0 6 1 12 *', timeZone: 'Europe/Berlin' }],
  });
  await api.post('/ports', {
    id: 'suppliers',
    type: 'inbox',
    automation: { routes: [{ mask: '*.xml', to: ['bank'] }] },
  });
  await api.post('/ports/suppliers/upload-links', {});
  for (const name of ['pay.xml', 'unrouted.txt']) await api.upload('suppliers', name, name);
  await api.post('/tokens', { name: 'treasury', role: 'operator', partners: ['Bank'] });
  const [incident] = (await api.get('/incidents?state=open')).items;
  await api.post(`/incidents/${incident.id}/acknowledge`, { note: '已联系对方' });
}
