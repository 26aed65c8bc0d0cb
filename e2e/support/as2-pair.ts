import type { RestClient } from './rest-client';

type Side = { url: string; api: RestClient };

/**
 * Gives two running Breakwaters a certificate each, and the other's. Answers with a function that adds a port of one
 * id to both, each the other's partner.
 */
export async function pairForAs2(sides: [Side, Side]) {
  const own = await Promise.all(sides.map(({ api }) => api.post('/keys/generate', { name: 'own', kind: 'x509' })));
  for (const [index, { api }] of sides.entries()) {
    const text = await sides[1 - index].api.get(`/keys/${own[1 - index].id}/public`);
    await api.post('/keys', { name: 'partner', text });
  }
  return async (id: string, { settings = {}, ...port } = {}) => {
    for (const [index, { api }] of sides.entries()) {
      const other = 1 - index;
      const names = { localId: `${id} ${index}`, partnerId: `${id} ${other}` };
      const keys = { localKeys: [own[index].id], partnerCertificates: [own[other].id] };
      await api.post('/ports', {
        id,
        type: 'as2',
        settings: { url: `${sides[other].url}/as2`, ...names, ...keys, ...settings },
        ...port,
      });
    }
  };
}
