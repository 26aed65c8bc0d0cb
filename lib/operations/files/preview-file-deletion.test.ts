import { expect, test } from 'vitest';
import { httpRig } from '@/e2e/support/engine-rig';

test('a delete’s preview names the markers that would go without their files', async () => {
  const rig = await httpRig({ automation: { send: 'off' } });
  await rig.queue('pay.xml', 'pay.xml.done', 'stock.csv', 'stock.ok', 'other.txt');
  const ids = Object.fromEntries((await rig.files()).map(({ name, id }) => [name, id]));
  await rig.call('setFileAside', { id: ids['stock.csv'] });
  const freedBy = async (selection) =>
    (await rig.call('previewFileDeletion', { portId: 'acme', ...selection })).freedMarkers.names;

  expect(await freedBy({ fileIds: [ids['pay.xml']] })).toEqual(['pay.xml.done']);
  expect(await freedBy({ status: 'error' })).toEqual(['stock.ok']);
  expect(await freedBy({ exceptFileIds: [ids['stock.ok']] })).toEqual(['stock.ok']);
  for (const selection of [{}, { search: 'pay' }, { fileIds: [ids['other.txt'], ids['stock.ok']] }])
    expect(await freedBy(selection)).toEqual([]);
});
