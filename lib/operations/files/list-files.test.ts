import { expect, test } from 'vitest';
import { enqueueFiles } from '@/db/queue/enqueue';
import { seed, seededFileId } from '@/e2e/bench/seed';
import { numbered } from '@/e2e/support/engine-rig';
import { bodyOf, operationKit } from '@/e2e/support/operation-kit';
import { automationAgent } from '@/lib/model/actor';

test('across several slices, every filter and search finds each of its files once', async () => {
  const { call, store, everyItem, rowsOf } = await operationKit();
  await seed(store, { files: 32_000, ports: 4, partnerUrl: 'https://partner.invalid/' });
  const rows = (await rowsOf('files')).sort((a, b) => b.seq - a.seq);
  const timeOf = (index) => new Date(rows[index].createdAt).toISOString();
  const period = { from: timeOf(25_000), until: timeOf(24_000) };
  const matches = ({ portId, status, search = '', from = '0000', until = '9999' }, row) => {
    const at = new Date(row.createdAt).toISOString();
    const isOfKind = (portId ?? row.portId) === row.portId && (status ?? row.status) === row.status;
    return isOfKind && row.name.includes(search.toLowerCase()) && from <= at && at <= until;
  };

  for (const filter of [
    { status: 'error' },
    { portId: 'port-2', status: 'unsent' },
    period,
    { ...period, portId: 'port-1', search: 'ORDER' },
    { from: '2099-01-01T00:00:00Z' },
    { until: '2001-01-01T00:00:00Z' },
    { search: '订单-30' },
    { search: 'order-12', portId: 'port-0', status: 'success' },
    { search: 'order', status: 'error' },
    { search: '777.' },
    { search: '_' },
  ]) {
    const found = (await everyItem('listFiles', { ...filter, limit: 70 })).map(({ id }) => id);
    expect(found, JSON.stringify(filter)).toEqual(rows.filter((row) => matches(filter, row)).map(({ id }) => id));
  }

  for (const search of ['Order-30.', seededFileId(30)])
    expect((await call('listFiles', { search })).items).toMatchObject([{ name: 'order-30.edi' }]);
  expect(await call('listFiles', { search: 'nowhere' })).toEqual({ items: [], nextCursor: expect.any(String) });
});

test('the first page has the exact name and then the longer ones, however many and however old', async () => {
  const { call, store, everyItem } = await operationKit();
  const queue = async (portId, names) => {
    const content = await store.disk.stage(bodyOf('x'));
    const arrivals = names.map((name) => ({ name, content, by: automationAgent }));
    await store.write((tx) => enqueueFiles(tx, portId, arrivals));
  };
  const namesOf = async (filter) => (await call('listFiles', { ...filter, limit: 3 })).items.map(({ name }) => name);
  for (const id of ['acme', 'other'])
    await call('createPort', { id, type: 'http', settings: { url: 'https://partner.invalid/' } });
  await queue('other', ['Invoice', 'invoice-of-other']);
  await queue('acme', numbered(5500, 'invoice'));
  await queue('acme', numbered(10_500, 'order'));
  await queue('acme', numbered(4, 'old-invoice'));

  expect(await namesOf({ search: 'invoice' })).toEqual(['Invoice', 'invoice-5499.txt', 'invoice-5498.txt']);
  expect(await namesOf({ search: 'invoice', portId: 'other' })).toEqual(['Invoice', 'invoice-of-other']);
  expect(await namesOf({ search: 'invoice-' })).toEqual(['invoice-5499.txt', 'invoice-5498.txt', 'invoice-5497.txt']);
  expect(await namesOf({ search: 'invoice-0.txt' })).toEqual(['invoice-0.txt', 'old-invoice-0.txt']);

  const all = [...numbered(4, 'old-invoice'), 'invoice-of-other', ...numbered(5500, 'invoice'), 'Invoice'].reverse();
  expect((await everyItem('listFiles', { search: 'invoice', limit: 917 })).map(({ name }) => name)).toEqual(all);
  const oneByOne = await everyItem('listFiles', { search: 'invoice-3.txt', limit: 1 });
  expect(oneByOne.map(({ name }) => name)).toEqual(['invoice-3.txt', 'old-invoice-3.txt']);
});

test('the files of a port that does not exist are an error, not an empty list', async () => {
  const { refusal } = await operationKit();
  expect(await refusal('listFiles', { portId: 'missing' })).toMatchObject({ code: 'port-not-found' });
});
