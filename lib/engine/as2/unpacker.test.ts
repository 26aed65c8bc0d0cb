import { randomBytes } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sharePayload } from '@/db/payloads/rows';
import { payload } from '@/e2e/servers/as2-openssl';
import { mdnFields } from '@/e2e/servers/as2-partner';
import { as2Rig, asksForMdn, disposition, sealed, us } from '@/e2e/support/as2-rig';
import { As2Inbound } from './inbound';
import { inboundLimits } from './limits';

const contents = randomBytes(inboundLimits.unpackFirstBytes);

/** Each message has had its 200, and the unpacker has gone without finishing one. */
async function interruptedRig(names: string[]) {
  const rig = await as2Rig();
  const { store } = rig;
  const rowsOf = (table) => store.read.q.select().from(store.read.t[table]);
  const stage = store.disk.stage.bind(store.disk);
  let release: () => void;
  const released = new Promise((resolve) => (release = resolve));
  // A request is staged with its size, and its file without.
  const held = vi
    .spyOn(store.disk, 'stage')
    .mockImplementation((body, size) => (size ? stage(body, size) : released.then(() => stage(body))));
  const headers = { ...asksForMdn, 'Receipt-Delivery-Option': `${rig.partner.http.url}/mdn` };
  for (const name of names)
    expect(await rig.partner.post(rig.as2Url, sealed(payload(contents, name)), headers)).toMatchObject({ status: 200 });
  const stopping = rig.services.as2.stop();
  release();
  await stopping;
  held.mockRestore();
  expect([await rig.files(), rig.partner.mdns]).toEqual([[], []]);
  expect(await rowsOf('as2Requests')).toHaveLength(names.length);

  async function restart() {
    const inbound = new As2Inbound({ store, onFault: (error) => rig.faults.push(error) });
    onTestFinished(() => inbound.stop());
    await inbound.idle();
  }
  return { ...rig, rowsOf, restart };
}

const refusalsIn = async (rig) =>
  (await rig.rowsOf('applicationLog')).filter((row) => /as2-refused/.test(JSON.stringify(row)));

test('a stored message is unpacked at the next start, and gets its receipt', async () => {
  const rig = await interruptedRig(['a.edi']);
  await rig.restart();
  expect((await rig.received()).map(([name, bytes]) => [name, bytes.equals(contents)])).toEqual([['a.edi', true]]);
  expect(rig.partner.mdns.map((mdn) => mdnFields(mdn, us))).toMatchObject([{ Disposition: disposition('processed') }]);
  expect([(await rig.rowsOf('as2Requests')).length, (await rig.rowsOf('payloads')).length]).toEqual([0, 1]);
});

test('one whose file was recorded just before a crash is not received twice', async () => {
  const rig = await interruptedRig(['a.edi']);
  const { store } = rig;
  const [request] = await rig.rowsOf('as2Requests');
  await store.write(async (tx) => {
    await sharePayload(tx, request.payloadSeq);
    await tx.q.insert(tx.t.as2Requests).values({ ...request, seq: undefined });
  });
  await rig.restart();
  expect(await rig.files()).toMatchObject([{ name: 'a.edi', status: 'received' }]);
  expect([(await rig.rowsOf('as2Requests')).length, (await rig.rowsOf('payloads')).length]).toEqual([0, 1]);
});

test('one whose bytes are lost is logged, and holds up no other', async () => {
  const rig = await interruptedRig(['lost.edi', 'b.edi']);
  const [{ diskName }] = await rig.rowsOf('payloads');
  await rm(rig.store.disk.pathOf(diskName));
  await rig.restart();
  expect(await rig.files()).toMatchObject([{ name: 'b.edi' }]);
  expect([rig.partner.mdns.length, (await refusalsIn(rig)).length]).toEqual([1, 1]);
  expect(await rig.rowsOf('as2Requests')).toEqual([]);
});

test('one whose port has gone is logged', async () => {
  const rig = await interruptedRig(['a.edi']);
  await rig.call('deletePort', { id: 'acme' });
  await rig.restart();
  expect(await refusalsIn(rig)).toHaveLength(1);
  expect([await rig.rowsOf('payloads'), rig.partner.mdns]).toEqual([[], []]);
});
